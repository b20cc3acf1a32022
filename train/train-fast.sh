#!/usr/bin/env bash
# Trains the shipped run `fast`, a student of `best`, into RUN. docs/rebuilding.md describes DATA.
# If it is stopped, the same command goes on from its caches and its last checkpoint.
source "$(dirname "$0")/common.sh"

lay_out vizwiz close-ups
python "$here/subset.py" "$part/all" "$part" --coco 9400 --flickr8k 6000 --sentences 2000 \
  --things 2100 --drawings 400 --leave-out ewaste clothing --val 700 400
choose_parent fast

# Scenes are learned self-critically throughout, since going back to word by word would undo what the parent gained.
settings=(
  decoder_from="$from" taught_by=best teacher_share=0.1 new_word_count=8 kept_word_count=4
  embedded_sentences=1 thing_sentences=0 turned_photos=5000 val_photos=700
  epochs=1 self_critical_epochs=1 self_critical_learning_rate=0.0002 batch_size=128
  imitation_share=0.3 anchor_share=0 invention_penalty=0.2
  file_weight.{coco/train.{en,zh},flickr8k/train.zh}.json=1.5 file_weight.flickr8k/train.en.json=0.5
)

exec seesay train student --out "$out" --resume --int8 --set "${settings[@]}" "${overrides[@]}" \
  --train "$part"/{coco,flickr8k}/train.{en,zh}.json \
  --val "$part"/{coco/val.en,flickr8k/val.zh}.json \
  --images "$part"/{coco,flickr8k}/images \
  "${close_ups[@]}"
