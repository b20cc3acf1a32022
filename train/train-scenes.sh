#!/usr/bin/env bash
# Trains into RUN, from nothing, the decoder of scenes that the shipped models descend from.
# docs/rebuilding.md describes DATA. If it is stopped, the same command goes on from its last checkpoint.
source "$(dirname "$0")/common.sh"
stages=$out-stages

lay_out
files=(
  --train "$part"/all/{coco,flickr8k}/train.{en,zh}.json
  --val "$part"/all/{coco,flickr8k}/val.{en,zh}.json
  --images "$part"/all/{coco,flickr8k}/images
)

seesay train default "${files[@]}" --out "$stages/1-words" --resume --set "${overrides[@]}" \
  --licence "Decoder: for research and personal use only, because of its training data." \
  --licence "MS-COCO (Lin et al. 2014; Chen et al. 2015): captions CC BY 4.0, photos under their Flickr licences." \
  --licence "COCO-CN (Li et al. 2019): no licence found." \
  --licence "Flickr8k (Hodosh, Young and Hockenmaier 2013): reported to be for non-commercial use." \
  --licence "Flickr8k-CN (Li, Lan, Dong and Liu 2016): no licence found."

# Two self-critical runs that each favour one data set. Their mean with their start keeps the sentences varied.
self_critical=(
  start_from="$stages/1-words" image_size=126 epochs=2 self_critical_epochs=2
  self_critical_learning_rate=0.00025 precision="$precision" val_photos=200
)
seesay train default "${files[@]}" --out "$stages/2-coco" --resume --set "${self_critical[@]}" seed=1 \
  file_weight.coco/train.{en,zh}.json=2
seesay train default "${files[@]}" --out "$stages/2-flickr" --resume --set "${self_critical[@]}" seed=2 \
  file_weight.flickr8k/train.{en,zh}.json=2.5 file_weight.coco/train.zh.json=1.5

[[ -f $out/run.json ]] ||
  seesay average "$stages"/{2-flickr,2-coco,1-words} --weights 0.5 0.35 0.15 "${files[@]}" --out "$out" \
    --set val_photos=700 length_penalty.{en,zh}=0.7
