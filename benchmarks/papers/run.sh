#!/usr/bin/env bash
# Makes both papers' tables and the plot, in about two CPU-hours. Run it from the repository's root.
# If it is stopped, the same command goes on from what is in WORK.
set -euo pipefail
data=${1:?usage: run.sh DATA WORK}
work=${2:?usage: run.sh DATA WORK}

# A wide state's gradients are large, and glibc would map and clear each one afresh.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=8000000000

# With less patience, a design can stop while it still says one sentence of every photo.
python train/subset.py "$data" "$work/chinese-data" --flickr8k 1500 --captions 3 --val 0 200
python -m benchmarks.papers.tables chinese "$work/chinese-data" "$work/chinese" --int8 --set batch_size=64 patience=6

python train/subset.py "$data" "$work/injection-data" --coco 2000 --captions 1 --val 300 0
python -m benchmarks.papers.tables injection "$work/injection-data" "$work/injection" --int8 --set batch_size=32 patience=6

for study in chinese injection; do
  python -m benchmarks.papers.finish "$study" "$work/$study-data" "$work/$study"
done
python -m benchmarks.papers.plot_injection
