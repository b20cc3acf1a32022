"""Time the shipped model against other bundles, an earlier release and its peers, and write results/speed.csv.

Run it on a quiet machine. WORK keeps the photos, and the int8 peers' files, which take minutes to make once.
"""

import argparse
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import torch

from benchmarks.recording import record
from benchmarks.speed import peers
from benchmarks.speed.timing import THREADS, take_turns, write_photos
from seesay.bench import PHOTO
from seesay.bench.system import describe_system

_BASELINE = "best"
_REAL_ENCODER, _RANDOM = "trained encoder, random decoder", "random: timing only"
_PEERS: dict[str, tuple[str, str, Callable[[Path], peers.Peer]]] = {
    "paper": ("paper, eager float", _REAL_ENCODER, lambda _: peers.paper_eager()),
    "paper-int8": ("paper, int8 in seesay", _REAL_ENCODER, lambda work: peers.paper_int8(work, THREADS, PHOTO)),
    "vit-gpt2": ("ViT-GPT2, int8", _RANDOM, lambda work: peers.vit_gpt2_int8(work, THREADS)),
    "blip": ("BLIP-base, float", _RANDOM, lambda _: peers.blip_base()),
    "smolvlm": ("SmolVLM-256M, float", "trained", lambda _: peers.smolvlm()),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--bundle", nargs=2, action="append", default=[], metavar=("NAME", "FOLDER"))
    parser.add_argument("--release", nargs=3, action="append", default=[], metavar=("NAME", "SOURCE", "BUNDLE"))
    parser.add_argument("--peers", nargs="+", choices=_PEERS, default=["paper"], help="the last two need transformers")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    photos = write_photos(arguments.work)
    torch.set_num_threads(THREADS)
    chosen = [_PEERS[key] for key in arguments.peers]
    weights = {name: kind for name, kind, _ in chosen}
    rows, cpu = [], describe_system("onnx").cpu
    with ExitStack() as processes:
        ours = _start_seesays(arguments, processes)
        captioners = ours | {name: make(arguments.work) for name, _, make in chosen}
        for size, files in photos.items():
            times = take_turns(captioners, files, arguments.rounds)
            # The peers take seconds, of which a larger photo changes little.
            captioners = ours
            for name, taken in times.items():
                figures = {"ms": f"{taken:.1f}", "times best's": f"{taken / times[_BASELINE]:.2f}"}
                kilobytes = round(sum(file.stat().st_size for file in files) / len(files) / 1000)
                about = {"photo": size, "kB": kilobytes, "captioner": name, "weights": weights.get(name, "trained")}
                rows.append({**about, **figures, "CPU": cpu})
                print(*rows[-1].values(), sep=", ", flush=True)
    record("speed.csv", rows)


def _start_seesays(arguments: argparse.Namespace, processes: ExitStack) -> dict[str, peers.Peer]:
    """Print is not read, since no peer reads it."""
    models = [(name, None, bundle) for name, bundle in [(_BASELINE, _BASELINE), *arguments.bundle]]
    return {
        name: processes.enter_context(peers.seesay_process(bundle, THREADS, source and Path(source), read="never"))
        for name, source, bundle in [*models, *arguments.release]
    }


if __name__ == "__main__":
    main()
