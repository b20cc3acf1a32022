"""Time `seesay serve` against the library, put it and `--csv` under load, and write results/server.csv. Linux only.

Usage: python -m benchmarks.speed.server WORK. The ratio is of the built-in model. The load is about the server and the
file, so it uses a tiny model and small photos.
"""

import argparse
import base64
import csv
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import skimage.data
from PIL import Image

from benchmarks.recording import record
from seesay import Captioner

_TINY = Path(__file__).parents[2] / "tests" / "released" / "format-3" / "bundle"
_SEESAY = [sys.executable, "-m", "seesay"]
_ROUNDS, _CLIENTS, _MANY = 4, 8, 1000


def _write_photos(folder: Path, count: int, size: tuple[int, int]) -> list[Path]:
    """No two are alike, since the server would not read a photo again."""
    folder.mkdir(parents=True)
    arrays = [skimage.data.chelsea(), skimage.data.coffee(), skimage.data.rocket(), skimage.data.astronaut()]
    photos = [Image.fromarray(array) for array in arrays]
    files = [folder / f"{number}.jpg" for number in range(count)]
    for number, file in enumerate(files):
        photo, (left, top) = photos[number % len(photos)], divmod(number // len(photos), 16)
        photo.resize(size, box=(2 * left, 2 * top, *photo.size)).save(file, quality=90)
    return files


@contextmanager
def _serving(*options: str) -> Iterator[tuple[int, int]]:
    """The server's port and process."""
    with subprocess.Popen([*_SEESAY, "serve", "--port=0", "--threads=1", *options], stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            yield int(server.stdout.readline().rpartition(b":")[2]), server.pid
        finally:
            server.terminate()


def _chat(port: int, photo: Path, prompt: str = "") -> int:
    """As a screen reader's add-on asks, on a new connection. Returns the status."""
    url = f"data:image/jpeg;base64,{base64.b64encode(photo.read_bytes()).decode()}"
    content = [{"type": "text", "text": prompt}, {"type": "image_url", "image_url": {"url": url}}]
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request(
            "POST", "/v1/chat/completions", json.dumps({"messages": [{"role": "user", "content": content}]})
        )
        response = connection.getresponse()
        json.load(response)
        return response.status


def _cpu_seconds(server: int) -> float:
    """Of this process and the server together."""
    threads = Path(f"/proc/{server}/task").glob("*/schedstat")
    return process_time() + sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def _ratio(photos: list[Path]) -> dict[str, float]:
    captioner, wall, cpu = Captioner.load(threads=1), list[float](), list[float]()
    with _serving() as (port, server):
        for photo in photos:
            marks = [(perf_counter(), _cpu_seconds(server))]
            captioner.caption(photo, read="always")
            marks.append((perf_counter(), _cpu_seconds(server)))
            assert _chat(port, photo) == 200
            marks.append((perf_counter(), _cpu_seconds(server)))
            for ratios, (began, between, ended) in zip((wall, cpu), zip(*marks, strict=True), strict=True):
                ratios.append((ended - between) / (between - began))
    # The first warms both.
    return {"request / library call, wall time": median(wall[1:]), "request / library call, CPU time": median(cpu[1:])}


def _load(photos: list[Path]) -> dict[str, float]:
    """A tenth are descriptions with print. The rest ask for a colour, which runs no network."""
    prompts = ["what colour is this" if number % 10 else "" for number in range(len(photos))]
    figures, statuses, step = dict[str, float](), list[int](), len(photos) // 4
    with _serving(f"--model={_TINY}") as (port, server), ThreadPoolExecutor(_CLIENTS) as clients:
        for start in range(0, len(photos), step):
            statuses += clients.map(_chat, [port] * step, photos[start : start + step], prompts[start : start + step])
            [kilobytes] = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{server}/status").read_text())
            figures[f"MB after {len(statuses)} requests"] = int(kilobytes) * 1024 / 1e6
    return figures | {f"errors with {_CLIENTS} clients": len(statuses) - statuses.count(200)}


def _kill(folder: Path) -> dict[str, float]:
    table = folder / "alt.csv"
    options = [f"--model={_TINY}", "--read=never", "--beam=1", "--threads=1", "--json"]
    command = [*_SEESAY, "caption", str(folder), f"--csv={table}", *options]

    def names() -> list[str]:
        with table.open(encoding="utf-8-sig", newline="") as file:
            return [row["image"] for row in csv.DictReader(file)]

    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        lines = [process.stdout.readline() for _ in range(_MANY // 2)]
        process.kill()
        finished = {Path(json.loads(line)["image"]).name for line in lines + process.stdout.readlines()}
    lost = finished - set(names())
    again = subprocess.check_output(command).splitlines()
    return {
        "photos finished at the kill": len(finished),
        "rows lost": len(lost),
        "photos described by the next run": len(again),
        "rows at the end": len(names()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work / "server"
    shutil.rmtree(work, ignore_errors=True)
    figures = _ratio(_write_photos(work / "large", 4 * _ROUNDS + 1, (640, 480)))
    figures |= _load(_write_photos(work / "small", _MANY, (160, 120))) | _kill(work / "small")
    record("server.csv", [{"measure": name, "value": round(value, 2)} for name, value in figures.items()])
    print(figures)


if __name__ == "__main__":
    main()
