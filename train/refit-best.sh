#!/usr/bin/env bash
# Fits the decoder of `best` to the built-in encoder's own features, into RUN. Run it whenever that encoder changes.
# docs/rebuilding.md describes DATA. If it is stopped, the same command goes on from its caches and its last checkpoint.
source "$(dirname "$0")/common.sh"

lay_out
# The photos of Flickr8k are those that train-best.sh leaves out.
python "$here/subset.py" "$part/all" "$part" --coco 1500 --flickr8k 2500 --skip-flickr8k 3500 --val 700 300
choose_parent best

# Self-critical epochs can't teach a new word, so none is added.
settings=(
  start_from="$from" new_word_count=1000
  epochs=4 self_critical_epochs=4 batch_size=96 self_critical_learning_rate=0.0001 val_photos=700
)
files=(
  --train "$part"/{coco/train.en,coco/train.zh,flickr8k/train.zh}.json
  --val "$part"/{coco/val.en,flickr8k/val.zh}.json
  --images "$part"/{coco,flickr8k}/images
)

seesay train best --out "$part/tuned" --resume --int8 --set "${settings[@]}" "${overrides[@]}" "${files[@]}"
# Tuned on so few photos, it invents more in English. Halfway back, it keeps most of its gain in Chinese.
exec seesay average "$part/tuned" "$from" --out "$out" --int8 "${files[@]}"
