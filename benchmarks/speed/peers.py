"""The captioners that are timed, each from a JPEG file to a sentence.

SmolVLM and the paper's Inception-v3 have their real weights, and all other weights of the peers are random. Each is
made to say a sentence of the usual length, by greedy search, the quickest way. `work` keeps ONNX files between runs.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from benchmarks.speed.vit_gpt2 import ViTGPT2
from seesay.backends.onnx import OnnxGraph
from seesay.photo.pixels import Preprocessing, load_pixels
from seesay.readers.scene.search import Floats
from seesay_export.formats import Storage
from seesay_export.formats.onnx_files import write_graph
from seesay_export.graphs import TorchGraph, start_graph, step_graph
from seesay_export.quiet import quiet
from seesay_train.model.decoder import Decoder
from seesay_train.model.encoders import load_encoder
from seesay_train.recipes import RECIPES

Peer = Callable[[Path], object]

# A COCO caption has 10.5 words on average, and its end takes a step too.
WORDS = 11
_PAPER = RECIPES["init-inject-3-fc"]
_PAPER_VOCABULARY = 10_000
_SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"
_PAPER_INPUT = Preprocessing(299, (0.5, 0.5, 0.5), (0.5, 0.5, 0.5))
# Captions each photo whose name it is sent.
_SERVE = """
import json, sys
from seesay import Captioner
bundle, threads, options = json.loads(sys.argv[1])
captioner = Captioner.load(bundle, threads)
for line in sys.stdin:
    print(json.dumps(captioner.caption(json.loads(line), **options).text), flush=True)
"""


@contextmanager
def seesay_process(bundle: str | None, threads: int, source: Path | None = None, **options: str) -> Iterator[Peer]:
    """seesay in a process of its own, since `source` may be another release's, which can't be imported beside it."""
    command = [sys.executable, "-c", _SERVE, json.dumps([bundle, threads, options])]
    environment = {**os.environ, **({"PYTHONPATH": str(source / "edge_runtime")} if source else {})}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:

        def caption(photo: Path) -> object:
            assert process.stdin
            assert process.stdout
            print(json.dumps(str(photo)), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield caption


def paper_eager() -> Peer:
    """The injection paper's best design, with 128 units, written the usual way in PyTorch."""
    size = _PAPER.hidden_size
    encoder, reduce = load_encoder(_PAPER).network, nn.Linear(2048, size)
    embed, gru = nn.Embedding(_PAPER_VOCABULARY, size), nn.GRU(size, size, 3)
    output = nn.Linear(size, _PAPER_VOCABULARY)

    @torch.inference_mode()
    def caption(photo: Path) -> list[int]:
        hidden = reduce(encoder(torch.from_numpy(_plain_pixels(photo, _PAPER_INPUT.size)))).repeat(3, 1, 1)
        tokens = [0]
        for _ in range(WORDS):
            state, hidden = gru(embed(torch.tensor([tokens[-1:]])), hidden)
            tokens.append(int(output(state).argmax()))
        return tokens

    return caption


def paper_int8(work: Path, threads: int, calibration: Path) -> Peer:
    """The same design with seesay's loader, export and engine: static int8 convolutions and a dynamic int8 GRU."""
    network = load_encoder(_PAPER).network
    decoder = Decoder(_PAPER, 1, 2048, {"en": _PAPER_VOCABULARY}).eval()

    def load(graph: TorchGraph, storage: Storage, threads: int) -> OnnxGraph:
        spec = graph.spec(f"inception.{graph.name}.onnx")
        if not (work / spec.file).exists():
            with quiet():
                write_graph(graph, work / spec.file, storage, [load_pixels(calibration, _PAPER_INPUT)])
        return OnnxGraph(work, spec, threads)

    pixels = {"pixels": torch.zeros(_PAPER_INPUT.shape)}
    encode = load(TorchGraph("encode", network, pixels, ("features",)), Storage.STATIC, threads)
    start, step = (load(graph, Storage.DYNAMIC, 1) for graph in (start_graph(decoder), step_graph(decoder, "en")))

    def caption(photo: Path) -> list[int]:
        memory, hidden = start(*encode(load_pixels(photo, _PAPER_INPUT)))
        tokens = [0]
        for _ in range(WORDS):
            logits, hidden = step(np.array(tokens[-1:], np.int32), memory, hidden)
            tokens.append(int(logits.argmax()))
        return tokens

    return caption


def vit_gpt2_int8(work: Path, threads: int) -> Peer:
    model = ViTGPT2(work, threads)
    return lambda photo: model.say(_plain_pixels(photo, 224), WORDS)


def blip_base() -> Peer:
    """transformers' own classes, whose default configuration is BLIP-base but for its 12 text heads."""
    from transformers import BlipConfig, BlipForConditionalGeneration

    model: Any = BlipForConditionalGeneration(BlipConfig(text_config={"num_attention_heads": 12})).eval()

    def caption(photo: Path) -> Tensor:
        pixels = torch.from_numpy(_plain_pixels(photo, model.config.vision_config.image_size))
        tokens: Tensor = model.generate(pixels, min_new_tokens=WORDS, max_new_tokens=WORDS)
        return tokens

    return caption


def smolvlm() -> Peer:
    """On one tile of 512 pixels, where its default is up to 17."""
    from transformers import AutoModelForImageTextToText, AutoProcessor

    processor = AutoProcessor.from_pretrained(_SMOLVLM, do_image_splitting=False)
    model: Any = AutoModelForImageTextToText.from_pretrained(_SMOLVLM, dtype=torch.float32).eval()
    content = [{"type": "image"}, {"type": "text", "text": "Describe this photo in one sentence."}]
    prompt = processor.apply_chat_template([{"role": "user", "content": content}], add_generation_prompt=True)

    def caption(photo: Path) -> Tensor:
        with Image.open(photo) as image:
            inputs = processor(text=prompt, images=[image.convert("RGB")], return_tensors="pt")
        tokens: Tensor = model.generate(**inputs, min_new_tokens=WORDS, max_new_tokens=WORDS, do_sample=False)
        return tokens

    return caption


def _plain_pixels(photo: Path, size: int) -> Floats:
    """As torchvision and transformers load a photo: decoded whole, resized, and scaled to Inception's -1 to 1."""
    with Image.open(photo) as image:
        square = image.convert("RGB").resize((size, size), Image.Resampling.BILINEAR)
    return np.ascontiguousarray(np.asarray(square, np.float32).transpose(2, 0, 1)[None] / 127.5 - 1, np.float32)
