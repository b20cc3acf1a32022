#!/usr/bin/env bash
# Writes into FOLDER the run that the shipped models start from, which learned all of COCO's and Flickr8k's captions.
# It is release 8b70090's `default`, and that release's train/train-default.sh makes it from nothing.
set -euo pipefail
out=${1:?usage: scenes-run.sh FOLDER}

mkdir -p "$out"
git -C "$(dirname "$0")/.." archive 8b70090:train/seesay_train/default_run | tar -x -C "$out"
