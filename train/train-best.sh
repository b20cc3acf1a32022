#!/usr/bin/env bash
# Trains the shipped run `best` into RUN, in under two CPU-hours. docs/rebuilding.md describes DATA.
# If it is stopped, the same command goes on from its caches and its last checkpoint.
source "$(dirname "$0")/common.sh"

lay_out vizwiz close-ups
python "$here/subset.py" "$part/all" "$part" --coco 9900 --flickr8k 3500 --sentences 7290 \
  --things 450 --drawings 150 --leave-out ewaste clothing caltech101 imagen houses --val 700 300
choose_parent best

# Sized for two CPU cores. The recipe's own settings are for all of DATA, on a GPU.
settings=(
  decoder_from="$from" new_word_count=5 embedded_sentences=2 thing_sentences=0 turned_photos=2000
  epochs=4 self_critical_epochs=2 batch_size=96 learning_rate=0.001 self_critical_learning_rate=0.0002 val_photos=700
)

exec seesay train best --out "$out" --resume --int8 --set "${settings[@]}" "${overrides[@]}" \
  --train "$part"/{coco/train.en,coco/train.zh,flickr8k/train.zh}.json \
  --val "$part"/{coco/val.en,flickr8k/val.zh}.json \
  --images "$part"/{coco,flickr8k}/images \
  "${close_ups[@]}"
