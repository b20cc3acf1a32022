#!/usr/bin/env bash
# Trains the shipped run `best` into RUN, in under two CPU-hours. docs/training.md describes DATA.
# If it is stopped, the same command goes on from its caches and its last checkpoint.
set -euo pipefail
data=${1:?usage: train-best.sh DATA RUN}
out=${2:?usage: train-best.sh DATA RUN}
part=${out%/}-data

python "$(dirname "$0")/subset.py" "$data" "$part" --coco 3000 --flickr8k 1000 --sentences 3200 \
  --things 300 --drawings 120 --leave-out ewaste clothing caltech101 imagen houses
"$(dirname "$0")/scenes-run.sh" "$part/scenes"

# Sized for two CPU cores. The recipe's own settings are for all of DATA, on a GPU.
settings=(
  decoder_from="$part/scenes" new_word_count=4 embedded_sentences=1 thing_sentences=0 turned_photos=448
  epochs=3 self_critical_epochs=1 batch_size=64 learning_rate=0.001 self_critical_learning_rate=0.00015
  file_weight.{coco/train.en,flickr8k/train.zh}.json=1.5 file_weight.flickr8k/train.en.json=0.5
)

exec seesay train best --out "$out" --resume --int8 --set "${settings[@]}" \
  --train "$part"/{coco,flickr8k}/train.{en,zh}.json \
  --val "$part"/{coco/val.en,flickr8k/val.zh}.json \
  --images "$part"/{coco,flickr8k}/images \
  --sentences "$part/vizwiz/sentences.en.jsonl" \
  --close-ups "$part/close-ups" \
  --licence "Sentences of VizWiz-Captions (Gurari et al. 2020): CC BY 4.0." \
  --licence "Photos of things, from the sets that the model card lists: many state no licence."
