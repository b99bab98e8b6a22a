package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/render"
)

const maxJobs = 1024

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

// outOf reads an --out that must be given.
func outOf(c *cli.Context) (string, error) {
	if c.String("out") == "" {
		return "", fmt.Errorf("--out is needed. See %s --help", c.Command.HelpName)
	}
	return c.String("out"), nil
}

func coresFlag() cli.Flag {
	return &cli.IntFlag{Name: "jobs", Usage: "use `N` cores", DefaultText: "all"}
}

// coresOf reads a --jobs that is all cores by default.
func coresOf(c *cli.Context) (int, error) { return jobsOf(c, runtime.GOMAXPROCS(0)) }

// jobsOf reads --jobs, and keeps the whole program, its garbage collector too, to that many cores.
func jobsOf(c *cli.Context, fallback int) (int, error) {
	jobs := fallback
	if c.IsSet("jobs") {
		jobs = c.Int("jobs")
	}
	if jobs < 1 || jobs > maxJobs {
		return 0, fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	}
	runtime.GOMAXPROCS(min(jobs, runtime.GOMAXPROCS(0)))
	return jobs, nil
}

// commaList returns the words of a flag that may be repeated, and may list several.
func commaList(c *cli.Context, name string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(c.StringSlice(name), ","), ",", " "))
}

func fontFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "font", EnvVars: []string{"STUMPER_FONT"},
		Usage: "take letters that the built-in font lacks from the TrueType `FILE`",
	}
}

// fontOf returns nil if no font is named.
func fontOf(c *cli.Context) (*render.Font, error) {
	if c.String("font") == "" {
		return nil, nil
	}
	data, err := os.ReadFile(c.String("font"))
	if err != nil {
		return nil, err
	}
	font, err := render.ParseFont(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a TrueType font: %w", c.String("font"), err)
	}
	return font, nil
}
