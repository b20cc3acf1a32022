#!/usr/bin/env bash
# Trains the shipped run `inception` into RUN, in about a CPU-hour. docs/rebuilding.md describes DATA.
# If it is stopped, the same command goes on from its cache and its last checkpoint.
source "$(dirname "$0")/common.sh"

lay_out
python "$here/subset.py" "$part/all" "$part" --coco 9000 --flickr8k 6000 --val 400 200
choose_parent fast

settings=(
  decoder_from="$from" new_word_count=8 kept_word_count=4
  epochs=4 self_critical_epochs=2 batch_size=96 learning_rate=0.001 self_critical_learning_rate=0.0002
  length_penalty.{en,zh}=0.7 file_weight.flickr8k/train.zh.json=1.3
)

exec seesay train inception --out "$out" --resume --int8 --set "${settings[@]}" "${overrides[@]}" \
  --train "$part"/{coco/train.en,coco/train.zh,flickr8k/train.zh}.json \
  --val "$part"/{coco/val.en,flickr8k/val.zh}.json \
  --images "$part"/{coco,flickr8k}/images
