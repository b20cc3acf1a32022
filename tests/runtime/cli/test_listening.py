"""Moving through a document by block and by page."""

import os
import pty
import subprocess
import sys
import time

from pdfs import pdf, text_at
from seesay.cli.listening import Playback
from seesay.live.events import Event
from seesay.speech.sound import Sound
from seesay.wording.blocks import Passage


class Speaker:
    def __init__(self):
        self.unfinished = []

    def play(self, sound):
        self.unfinished.append(sound)

    def interrupt(self):
        self.unfinished = []


def test_a_step_says_one_block_from_the_one_being_said_and_a_page_reads_on():
    def after(event):
        playback.move(event)
        return [sound.command[0] for sound in speaker.unfinished]

    playback = Playback(speaker := Speaker(), lambda text: Sound([text]), "en")
    playback.add([Passage("row", text, page) for text, page in zip("abcde", [1, 1, 2, 2, 4], strict=True)])
    del speaker.unfinished[0]
    steps = [Event.NEXT, Event.AGAIN, Event.BACK, Event.BACK, Event.BACK]
    assert list(map(after, steps)) == [["c"], ["c"], ["b"], ["a"], ["That is the start."]]
    pages = [Event.NEXT_PAGE, Event.NEXT_PAGE, Event.BACK_PAGE, Event.NEXT_PAGE, Event.NEXT]
    assert list(map(after, pages)) == [["c", "d", "e"], ["e"], ["c", "d", "e"], ["e"], ["I'm still reading."]]
    playback.add([Passage("row", "f", 5)])
    playback.is_whole = True
    assert list(map(after, [Event.NEXT, Event.NEXT, Event.GO_ON])) == [["f"], ["That is the end."], ["f"]]


def test_keys_on_a_terminal_move_through_what_read_says(program, tiny_bundle, tmp_path):
    def wait_for(text):
        deadline = time.monotonic() + 120
        while not (log.read_text().endswith(f"{text}\n")):
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    (log := tmp_path / "heard").touch()
    program("espeak-ng", f'echo "$(cat)" >> {log}; sleep 60')
    (tmp_path / "a.pdf").write_bytes(pdf([text_at(20, 80, f"These are the words of side {side}.") for side in "AB"]))
    keys, terminal = pty.openpty()
    own_terminal = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY); from seesay.__main__ import run; run()"
    command = [sys.executable, "-c", own_terminal, "read", tmp_path / "a.pdf", "--speak", "--model", tiny_bundle]
    with subprocess.Popen(
        command, stdin=terminal, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True
    ) as run:
        try:
            assert b"Page 1." in run.stdout.readline()
            wait_for("This file has 2 pages.")
            for key, text in [(b"]", "Page 2."), (b"\x1b[C", "side B."), (b"[", "2 pages."), (b"n", "Page 1.")]:
                os.write(keys, key)
                wait_for(text)
            os.write(keys, b"q")
            assert run.wait(60) == 0
        finally:
            run.kill()
    assert b"Reading page 2/2" in os.read(keys, 4096)
