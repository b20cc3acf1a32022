#!/usr/bin/env bash
# Trains the shipped model. docs/training.md describes the DATA folder.
set -euo pipefail
data=${1:?usage: train-default.sh DATA RUN}
out=${2:?usage: train-default.sh DATA RUN}

seesay train default --out "$out" \
  --train "$data"/{coco,flickr8k}/train.{en,zh}.json \
  --val "$data"/{coco,flickr8k}/val.{en,zh}.json \
  --images "$data"/{coco,flickr8k}/images \
  --licence "Decoder: for research and personal use only, because of its training data." \
  --licence "MS-COCO (Lin et al. 2014; Chen et al. 2015): captions CC BY 4.0, photos under their Flickr licences." \
  --licence "COCO-CN (Li et al. 2019), with a few captions from XTD10 (Adobe Research): no licence found." \
  --licence "Flickr8k (Hodosh, Young and Hockenmaier 2013): reported to be for non-commercial use." \
  --licence "Flickr8k-CN (Li, Lan, Dong and Liu 2016): no licence found."
