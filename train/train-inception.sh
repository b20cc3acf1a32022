#!/usr/bin/env bash
# Trains the shipped run `inception` into RUN, in about a CPU-hour. docs/training.md describes DATA.
# If it is stopped, the same command goes on from its cache and its last checkpoint.
set -euo pipefail
data=${1:?usage: train-inception.sh DATA RUN}
out=${2:?usage: train-inception.sh DATA RUN}
part=${out%/}-data

python "$(dirname "$0")/subset.py" "$data" "$part" --coco 9000 --flickr8k 6000 --val 400 200
"$(dirname "$0")/scenes-run.sh" "$part/scenes"

settings=(
  decoder_from="$part/scenes" new_word_count=8 kept_word_count=4
  epochs=4 self_critical_epochs=2 batch_size=96 learning_rate=0.001 self_critical_learning_rate=0.0002
  length_penalty.{en,zh}=0.7 file_weight.flickr8k/train.zh.json=1.3
  precision="$("$(dirname "$0")/precision.sh")"
)

exec seesay train inception --out "$out" --resume --int8 --set "${settings[@]}" \
  --train "$part"/{coco/train.en,coco/train.zh,flickr8k/train.zh}.json \
  --val "$part"/{coco/val.en,flickr8k/val.zh}.json \
  --images "$part"/{coco,flickr8k}/images
