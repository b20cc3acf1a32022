#!/usr/bin/env bash
# Makes the papers' tables, `injection` or `chinese` or both, from the data sets in DATA: see docs/papers.md.
# Further options go to benchmarks.papers.tables. If it is stopped, the same command goes on from what is in WORK.
set -euo pipefail
usage="usage: run.sh DATA WORK [injection|chinese] [OPTION ...]"
data=${1:?$usage} work=${2:?$usage}
[[ $data == /* ]] || data=$PWD/$data
[[ $work == /* ]] || work=$PWD/$work
shift 2
case ${1:-} in
  injection) studies=(injection) sets=(coco) && shift ;;
  chinese) studies=(chinese) sets=(flickr8k-cn) && shift ;;
  *) studies=(injection chinese) sets=(coco flickr8k-cn) ;;
esac
cd "$(dirname "$0")/../.."

# A wide state's gradients are large, and glibc would map and clear each one afresh.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=8000000000

python train/published.py "$data" "$work/data" "${sets[@]}"
for study in "${studies[@]}"; do
  python -m benchmarks.papers.tables "$study" "$work/data" "$work/$study" "$@"
  python -m benchmarks.papers.finish "$study" "$work/data" "$work/$study"
  [[ $study == chinese ]] || python -m benchmarks.papers.plot_injection
done
