package main

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/urfave/cli/v2"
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
