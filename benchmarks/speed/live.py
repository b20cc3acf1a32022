"""Measure what the checks add to a caption's time, and `seesay live`'s memory. Writes results/live.csv.

Usage: python -m benchmarks.speed.live WORK, on Linux and a quiet machine.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.recording import record
from benchmarks.speed.timing import THREADS, take_turns, write_photos
from seesay.bundle import open_bundle
from seesay.captioner import Captioner
from seesay.readers.scene.search import search

_COUNTS = (200, 1000, 2000)
_FRAMES_A_SECOND, _FRAMES_A_SCENE = 3, 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    photos, bundle = write_photos(work)["640 x 480"], open_bundle()
    captioner, options = Captioner(bundle, THREADS), bundle.manifest.languages["en"].search
    times = take_turns(
        {
            "checked": lambda photo: captioner.caption(photo, read="never"),
            "unchecked": lambda photo: search(captioner.model.decoding(photo, "en"), options),
        },
        photos,
        rounds=40,
    )
    figures = {f"ms for a caption, {name}": taken for name, taken in times.items()}
    figures["percent that the checks add"] = 100 * (times["checked"] / times["unchecked"] - 1)
    figures |= _live_memory(_write_video(photos, work / "scenes.avi"))
    record("live.csv", [{"measure": name, "value": round(value, 1)} for name, value in figures.items()])
    print(figures)


def _write_video(photos: list[Path], path: Path) -> Path:
    """Long enough to outlast the measurement, with a scene that keeps changing."""
    frames = [np.asarray(Image.open(photo))[:, :, ::-1].copy() for photo in photos]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), _FRAMES_A_SECOND, (640, 480))
    for number in range(2 * max(_COUNTS)):
        video.write(frames[number // _FRAMES_A_SCENE % len(frames)])
    video.release()
    return path


def _live_memory(video: Path) -> dict[str, float]:
    """Each press describes the newest frame, and the next press follows the answer."""
    command = [sys.executable, "-m", "seesay", "live", "--camera", str(video), "--silent", "--json"]
    figures = {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as live:
        assert live.stdin
        assert live.stdout
        for count in range(1, max(_COUNTS) + 1):
            live.stdin.write(b"\n")
            if not live.stdout.readline():
                sys.exit(f"the video ended after {count} descriptions")
            if count in _COUNTS:
                [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{live.pid}/status").read_text())
                figures[f"peak MB after {count} frames described"] = int(kilobytes) * 1024 / 1e6
        live.stdin.close()
    return figures


if __name__ == "__main__":
    main()
