package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stumper/stumper/kind/all"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

const maxJobs = 1024

// kindFlags returns --kind, and the flags that kinds have for the given uses.
func kindFlags(use kind.Use) []cli.Flag {
	var names []string
	for _, k := range all.Kinds() {
		names = append(names, string(k.Describe().Name))
	}
	kindFlag := &cli.StringFlag{
		Name: "kind", Usage: "the `KIND` of puzzle: " + strings.Join(names, ", "),
		DefaultText: names[0] + ", or the corpus's own",
	}
	return append([]cli.Flag{kindFlag}, optionFlags(use)...)
}

func optionFlags(use kind.Use) []cli.Flag {
	var options []kind.Option
	for _, k := range all.Kinds() {
		for _, o := range k.Describe().Options {
			o.Usage = string(k.Describe().Name) + ": " + o.Usage
			if i := slices.IndexFunc(options, func(other kind.Option) bool { return other.Name == o.Name }); i >= 0 {
				options[i].Usage += "; " + strings.ReplaceAll(o.Usage, "`", "")
			} else if o.Use&use != 0 {
				options = append(options, o)
			}
		}
	}
	var flags []cli.Flag
	for _, o := range options {
		if o.Switch {
			flags = append(flags, switchFlag(string(o.Name), o.Usage))
		} else {
			flags = append(flags, &cli.StringFlag{Name: string(o.Name), Usage: o.Usage})
		}
	}
	return flags
}

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

// kindOptions returns the values of the kinds' flags that were given.
func kindOptions(c *cli.Context) corpus.Options {
	values := corpus.Options{}
	for _, k := range all.Kinds() {
		for _, o := range k.Describe().Options {
			if c.IsSet(string(o.Name)) {
				values[o.Name] = c.String(string(o.Name))
			}
		}
	}
	return values
}

// kindFor returns the kind that the flags ask for. A corpus, which may be nil, has its own kind and rules.
func kindFor(c *cli.Context, home *corpus.Corpus) (kind.Kind, error) {
	name, options := corpus.KindName(c.String("kind")), kindOptions(c)
	if home != nil {
		own, err := home.Kind()
		if err != nil {
			return nil, err
		}
		d := own.Describe()
		if name != "" && name != d.Name {
			return nil, fmt.Errorf("%s is a corpus of the kind %s, not %s", home.Dir, d.Name, name)
		}
		name = d.Name
		for option, value := range d.For(kind.Judging, d.Values) {
			options[option] = cmp.Or(options[option], value)
		}
	}
	return all.Named(name, options)
}

// outOf reads an --out that must be given.
func outOf(c *cli.Context) (string, error) {
	if c.String("out") == "" {
		return "", fmt.Errorf("--out is needed. See %s --help", c.Command.HelpName)
	}
	return c.String("out"), nil
}

// timeoutOf reads --timeout. A bare number is seconds.
func timeoutOf(c *cli.Context) (time.Duration, error) {
	typed := c.String("timeout")
	if typed == "" && !c.IsSet("timeout") {
		return 0, nil
	}
	d, err := time.ParseDuration(typed)
	if err != nil {
		d, err = time.ParseDuration(typed + "s")
	}
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("--timeout must be a time above zero, such as 500ms, 10s or 2h, not %q", typed)
	}
	return d, nil
}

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

func shardFlag(of string) cli.Flag {
	return &cli.StringFlag{
		Name:  "shard",
		Usage: "take only part `I/N` of the " + of + ", with I from 0; auto reads it from a Slurm job array",
	}
}

func shardOf(c *cli.Context) (corpus.Shard, error) {
	typed := c.String("shard")
	if !c.IsSet("shard") {
		return corpus.Shard{}, nil
	}
	if typed == "auto" {
		return slurmShard()
	}
	before, after, _ := strings.Cut(typed, "/")
	index, err1 := strconv.Atoi(before)
	of, err2 := strconv.Atoi(after)
	if err1 != nil || err2 != nil || index < 0 || index >= of || of > 1<<20 {
		return corpus.Shard{}, fmt.Errorf("--shard must be auto, or I/N with I from 0 to N-1, not %q", typed)
	}
	return corpus.Shard{Index: index, Of: of}, nil
}

// slurmShard numbers the tasks of a job array from 0, wherever it starts and however it steps.
func slurmShard() (corpus.Shard, error) {
	read := func(name string, fallback int) int {
		if n, err := strconv.Atoi(os.Getenv("SLURM_ARRAY_TASK_" + name)); err == nil {
			return n
		}
		return fallback
	}
	id, count, first, step := read("ID", -1), read("COUNT", 0), read("MIN", 0), max(read("STEP", 1), 1)
	if id < 0 || count < 1 {
		return corpus.Shard{}, errors.New("--shard auto needs a Slurm job array (sbatch --array): " +
			"SLURM_ARRAY_TASK_ID and SLURM_ARRAY_TASK_COUNT are not set")
	}
	last := first + (count-1)*step
	if read("MAX", last) != last || id < first || id > last || (id-first)%step != 0 {
		return corpus.Shard{}, errors.New("--shard auto needs a job array without gaps, such as --array=0-7: " +
			"for single tasks, write --shard I/N")
	}
	return corpus.Shard{Index: (id - first) / step, Of: count}, nil
}

// commaList returns the words of a flag that may be repeated, and may list several.
func commaList(c *cli.Context, name string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(c.StringSlice(name), ","), ",", " "))
}
