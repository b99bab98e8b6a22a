package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
)

const maxShards = 1 << 20

func shardFlag(of string) cli.Flag {
	return &cli.StringFlag{
		Name: "shard",
		Usage: "take only part `I/N` of the " + of + " on this machine, where I counts from 0; auto reads I and N from a " +
			"Slurm job array",
	}
}

func shardOf(c *cli.Context) (corpus.Shard, error) {
	typed := c.String("shard")
	if !c.IsSet("shard") {
		return corpus.Shard{}, nil
	}
	if typed == "auto" {
		return slurmShard(c.String("out"))
	}
	before, after, _ := strings.Cut(typed, "/")
	index, err1 := strconv.Atoi(before)
	of, err2 := strconv.Atoi(after)
	if err1 != nil || err2 != nil || index < 0 || index >= of || of > maxShards {
		return corpus.Shard{}, fmt.Errorf("--shard must be auto, or I/N with I from 0 to N-1, not %q", typed)
	}
	return corpus.Shard{Index: index, Of: of}, nil
}

// slurmShard numbers the tasks of a job array from 0, wherever it starts and however it
// steps. A smaller array is taken as a retry if the task has begun a shard in out.
func slurmShard(out string) (corpus.Shard, error) {
	read := func(name string, fallback int) int {
		if n, err := strconv.Atoi(os.Getenv("SLURM_ARRAY_TASK_" + name)); err == nil {
			return n
		}
		return fallback
	}
	id := read("ID", -1)
	count := read("COUNT", 0)
	first := read("MIN", 0)
	step := max(read("STEP", 1), 1)
	if id < 0 || count < 1 {
		return corpus.Shard{}, errors.New("--shard auto needs a Slurm job array (sbatch --array): " +
			"SLURM_ARRAY_TASK_ID and SLURM_ARRAY_TASK_COUNT are not set")
	}
	if begun, err := corpus.Open(out); err == nil && count < begun.Manifest.Shard.Of {
		return begun.Manifest.Shard, nil
	}
	last := first + (count-1)*step
	hasGaps := read("MAX", last) != last || id < first || id > last || (id-first)%step != 0
	if hasGaps || count == 1 {
		return corpus.Shard{}, errors.New("--shard auto needs a job array of two or more tasks without gaps, " +
			"such as --array=0-7. To retry single tasks, write --shard I/N, with the N of the whole array")
	}
	return corpus.Shard{Index: (id - first) / step, Of: count}, nil
}
