import os
import shutil

import pytest


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Put a shell script ahead of the system's programs."""
    folder = tmp_path / "programs"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def write(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return write


@pytest.fixture
def heard(program, tmp_path):
    """Real espeak-ng, speaking into a file for want of a sound card. Calling this gives all that has sounded."""
    espeak, log = shutil.which("espeak-ng"), tmp_path / "heard.txt"
    assert espeak, "these tests need espeak-ng"
    log.touch()
    program("espeak-ng", f'text=$(cat); echo "$text" >> {log}; echo "$text" | {espeak} "$@" -w {tmp_path}/last.wav')
    program("aplay", f"cat > {tmp_path}/click.wav; echo click >> {log}")
    return lambda: log.read_text(encoding="utf-8").splitlines()
