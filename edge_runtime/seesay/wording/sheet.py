"""Which way to move the camera when part of a sheet is out of view."""

from seesay.readers.findings import Findings
from seesay.readers.print.rules import PRINT
from seesay.wording.phrases import PHRASES, fill, joined


def sheet_advice(findings: Findings, lang: str) -> str | None:
    """Only for a page of print. A sign or a label needs no edges."""
    edges, phrases = findings.sheet, PHRASES[lang]
    if not edges or len(findings.lines) < PRINT.wording.page_lines:
        return None
    if len(edges) == 4:
        return phrases["sheet_no_edges"]
    names = [phrases[f"sheet_{edge}"] for edge in edges]
    if len(edges) == 1:
        return joined([fill(phrases["sheet_edge"], names[0]), phrases[f"sheet_move_{edges[0]}"]], lang)
    listed = phrases["sheet_comma"].join(names[:-1]) + phrases["sheet_and"] + names[-1]
    return joined([fill(phrases["sheet_edges"], listed), phrases["sheet_move_back"]], lang)
