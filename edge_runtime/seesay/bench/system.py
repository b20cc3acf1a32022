"""What a benchmark says of the device: its CPU, engines, memory and, on a Raspberry Pi, its heat."""

import os
import platform
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from seesay.backends import engine_packages

ROOT = Path("/")
# The firmware's bits for now. Sixteen places up, each says that it has happened since the Pi started.
_THROTTLING = ("under-voltage", "frequency capped", "throttled", "soft temperature limit")


@dataclass(frozen=True)
class System:
    cpu: str
    cores: int
    platform: str
    versions: dict[str, str]


@dataclass(frozen=True)
class Heat:
    """A field is None if it could not be read."""

    temperature_c: float | None
    throttling: list[str] | None


def describe_system(format: str) -> System:
    versions = {"python": platform.python_version()}
    for package in (*engine_packages(format), "numpy", "pillow"):
        with suppress(PackageNotFoundError):
            versions[package] = version(package)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cpu = _board() or _find(r"model name\s*: (.+)", _read("proc/cpuinfo"))
    cpu = cpu or _ask("sysctl", "-n", "machdep.cpu.brand_string") or platform.processor() or platform.machine()
    return System(cpu, cores, platform.platform(), versions)


def read_heat() -> Heat | None:
    """None on anything but a Raspberry Pi."""
    if not _board().startswith("Raspberry Pi"):
        return None
    millidegrees = _find(r"^(-?\d+)$", _read("sys/class/thermal/thermal_zone0/temp"))
    bits = _find("throttled=0x([0-9a-fA-F]+)", _ask("vcgencmd", "get_throttled"))
    return Heat(round(int(millidegrees) / 1000, 1) if millidegrees else None, _faults(int(bits, 16)) if bits else None)


def peak_memory_mb() -> float | None:
    """This process's highest resident memory. Linux's getrusage would count that of its parent too."""
    if sys.platform == "darwin":
        import resource

        return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6, 1)
    kilobytes = _find(r"VmHWM:\s*(\d+)", _read("proc/self/status"))
    return round(int(kilobytes) * 1024 / 1e6, 1) if kilobytes else None


def _faults(bits: int) -> list[str]:
    return [
        f"{name} {'now' if bits >> at & 1 else 'earlier'}"
        for at, name in enumerate(_THROTTLING)
        if bits >> at & 0x10001
    ]


def _board() -> str:
    return _read("proc/device-tree/model").rstrip("\0")


def _read(path: str) -> str:
    try:
        return (ROOT / path).read_text(errors="replace").strip()
    except OSError:
        return ""


def _ask(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=5).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _find(pattern: str, text: str) -> str:
    return match[1] if (match := re.search(pattern, text)) else ""
