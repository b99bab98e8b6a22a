#!/bin/sh
# Generates one corpus as a Slurm job array. The arguments go to stumper generate:
#
#   (umask 077; stumper seed > seed.txt)
#   sbatch --wait --array=0-7 generate.sbatch --seed-file seed.txt --level brutal --count 46
#   stumper merge shards/* --out puzzles
#
# A task that runs out of time keeps what it has. Submit the same line again to carry on.
#SBATCH --job-name=stumper
#SBATCH --cpus-per-task=1
#SBATCH --time=08:00:00
#SBATCH --output=stumper-%A-%a.log
exec stumper generate --shard auto --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "shards/$SLURM_ARRAY_TASK_ID" "$@"
