import os

import pytest

from seesay.bench import Spread, system
from seesay.bench.system import Heat
from seesay.bundle import open_bundle
from seesay.cli.bench import _describe_heat

STAGES = ["cold_start", "load_image", "encode", "first_word", "per_word", "decode", "total"]
READING = ["load_image", "find_lines", "read_lines", "layout", "first_block", "total"]


def test_json_has_every_stage_for_each_thread_count(seesay, tiny_bundle):
    [report] = seesay("bench", "--model", tiny_bundle, "--threads", 1, 2, "--runs", 1, "--json").records
    assert report["size_bytes"] == open_bundle(tiny_bundle).size_bytes
    assert {"python", "onnxruntime", "numpy", "pillow"} <= report["system"]["versions"].keys()
    assert [result["threads"] for result in report["results"]] == [1, 2]
    for result in report["results"]:
        assert list(result["timings_ms"]) == STAGES
        assert all(0 < spread["median"] <= spread["p95"] for spread in result["timings_ms"].values())
        assert (result["words"], result["peak_memory_mb"] > 0) == (6, True)
        assert list(result["reading_ms"]) == READING
        assert 0 < result["reading_ms"]["first_block"]["median"] <= result["reading_ms"]["total"]["median"]


def test_each_row_of_the_table_names_its_figures(seesay, tiny_bundle):
    lines = seesay("bench", "--model", tiny_bundle, "--threads", 1, "--runs", 1).out
    assert sum("median" in line and "p95" in line for line in lines) == len(STAGES + READING)
    assert lines[-2 - len(READING)].startswith("Peak memory: ")


def test_a_bad_photo_is_one_line(seesay, tiny_bundle, tmp_path):
    outcome = seesay("bench", "--model", tiny_bundle, "--photo", tmp_path / "absent.jpg")
    assert (outcome.status, outcome.out) == (1, [])
    assert outcome.err == [f"seesay: cannot measure: {tmp_path}/absent.jpg: no such file or directory"]


def test_median_and_p95():
    assert Spread.of(range(101)) == Spread(50, 95)


@pytest.mark.parametrize(
    ("answer", "throttling"),
    [
        ("throttled=0x0", []),
        ("throttled=0x50004", ["under-voltage earlier", "throttled now"]),
        ("VCHI initialization failed", None),
    ],
)
def test_a_pi_reports_its_heat(tmp_path, monkeypatch, answer, throttling):
    monkeypatch.setattr(system, "ROOT", tmp_path)
    assert system.read_heat() is None
    files = {
        "proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "sys/class/thermal/thermal_zone0/temp": "81250\n",
        "vcgencmd": f"#!/bin/sh\necho {answer}\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "vcgencmd").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert system.read_heat() == Heat(81.2, throttling)
    assert "81.2 degrees" in _describe_heat(system.read_heat())[0]
    assert system.describe_system("onnx").cpu == "Raspberry Pi 5 Model B Rev 1.0"
