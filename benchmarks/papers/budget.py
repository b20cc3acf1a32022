"""What a design would cost on this CPU, and the smaller data for one that costs too much."""

import math
from pathlib import Path
from random import Random
from time import process_time

import torch
from torch.nn import functional

from seesay.records import read_json, write_json
from seesay_train.data.examples import Example
from seesay_train.model.decoder import Decoder
from seesay_train.recipes import Recipe

# About the mean of past runs, since only training tells when a design stops gaining.
EXPECTED_EPOCHS = 8
# Few photos are cheap to encode, so the recipes keep the papers' sizes. With less patience, a design can stop while it
# still says one sentence of every photo.
LESS_DATA_SETTINGS = ("batch_size=32", "patience=6", "val_photos=300")
_FEWER_PHOTOS = 2000


def estimated_minutes(recipe: Recipe, width: int, words: int, examples: list[Example]) -> float:
    """From the CPU time of one step with captions of the mean length, after one to warm up."""
    lang, size = examples[0].lang, recipe.batch_size
    decoder = Decoder(recipe, 1, width, {lang: words})
    optimizer = torch.optim.AdamW(decoder.parameters(), fused=True)
    tokens = torch.randint(words, (size, round(sum(len(example.tokens) for example in examples) / len(examples))))
    for rows in (tokens[:2], tokens):
        began = process_time()
        logits = decoder(torch.rand(len(rows), 1, width), rows[:, :-1], lang)
        torch.autograd.backward(functional.cross_entropy(logits.flatten(0, 1), rows[:, 1:].flatten()))
        optimizer.step()
        optimizer.zero_grad()
    steps = min(recipe.epochs, EXPECTED_EPOCHS) * math.ceil(len(examples) / size)
    return (process_time() - began) * steps / 60


def write_less_data(source: Path, out: Path) -> None:
    """One caption for each of some photos, from a file in COCO's format."""
    file = read_json(source)
    firsts = {each["image_id"]: each for each in reversed(file["annotations"])}
    images = [image for image in file["images"] if image["id"] in firsts]
    images = Random(0).sample(images, min(len(images), _FEWER_PHOTOS))
    write_json(out, {"images": images, "annotations": [firsts[image["id"]] for image in images]}, compact=True)
