import pytest
from PIL import Image, ImageDraw

from conformance.writers.layout import grid, seen, turned
from seesay.readers.findings import Findings, Print
from seesay.readers.sheet import edges_out_of_view
from seesay.request import Request
from seesay.wording.compose import compose


@pytest.mark.parametrize(
    ("sheet", "edges", "advice"),
    [
        ((15, 10, 95, 100), (), "It says:"),
        ((15, 10, 95, 150), ("bottom",), "The bottom edge of the sheet is out of view. Move the camera down. It says:"),
        ((-9, -9, 95, 150), ("top", "bottom", "left"), "The top, bottom and left edges of the sheet are out of view."),
        ((-9, -9, 150, 150), ("top", "bottom", "left", "right"), "I can't see the edges of the sheet"),
    ],
)
def test_the_edges_that_are_out_of_view_are_said_before_a_page_but_not_a_label(sheet, edges, advice):
    desk = Image.new("L", (112, 112), 150)
    ImageDraw.Draw(desk).rectangle(sheet, 235)
    for top in range(20, 90, 6):
        ImageDraw.Draw(desk).line([25, top, 85, top], 60, 2)
    shaded = Image.blend(desk, Image.linear_gradient("L").resize(desk.size), 0.15)
    assert edges_out_of_view(shaded) == edges
    lines, request = tuple(seen(grid([0], ["Some words"] * 8), turned(0))), Request("read", aim=True)
    assert compose(Findings(print=Print((1000, 1000), lines), sheet=edges), request).text.startswith(advice)
    assert compose(Findings(print=Print((1000, 1000), lines[:2]), sheet=edges), request).text.startswith("It says:")
