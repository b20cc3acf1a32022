from dataclasses import replace

import pytest

from conformance.writers.layout import PAGES, seen, tilted
from seesay.readers.findings import Findings, Print
from seesay.request import Request
from seesay.wording.compose import compose
from seesay.wording.early import EarlyPassages


@pytest.mark.parametrize("page", PAGES)
def test_what_is_said_early_is_how_the_whole_answer_begins(page):
    head = [("Corner Shop", 0, -200, 36), ("Open daily.", 0, -130), ("Thank you", 0, -70)]
    lines = sorted(seen(head + PAGES[page], tilted(10, 5)), key=lambda line: line.middle[1])
    request, heard = Request("read"), []
    early = EarlyPassages(request, lambda passages: heard.extend(passage.text for passage in passages))
    for count in range(1, len(lines) + 1):
        pending = tuple(replace(line, text="") for line in lines[count:])
        early.hear(findings := Findings(print=Print((1000, 1000), tuple(lines[:count]), pending=pending)))
    assert heard[:2] == ["It says:", "Corner Shop"]
    early.finish(answer := compose(findings, request))
    assert heard == [passage.text for passage in answer.passages]
