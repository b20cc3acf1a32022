"""The fields of rules/documents.json."""

from dataclasses import dataclass

from seesay.records import load_rules


@dataclass(frozen=True)
class PdfRules:
    text_pixels: int  # A page of real text is drawn only for its codes and tick boxes, so it needs fewer than a scan.
    scan_pixels: int
    most_scale: float  # Pixels to a point.
    # A page is also read from its picture if it has fewer letters of real text, or if pictures cover more of it.
    least_letters: int
    most_pictures: float
    # Its real text is no use if more of the letters have no known meaning, or more of the lines are one letter long.
    most_garbled: float
    most_lone: float


@dataclass(frozen=True)
class TextLayerRules:
    """In ems. `ascent` and `descent` give a line about the box that the detector would."""

    ascent: float
    descent: float
    space: float
    cell_gap: float
    off_line: float  # A run this far off the baseline is another line, and one that is `raised` is a superscript.
    raised: float


@dataclass(frozen=True)
class SheetRules:
    side: int  # Of the small square in which the sheet is found.
    step: int  # Shade changes by fewer grey levels from pixel to pixel than the sheet's edge does.
    darkest: float  # Paper in shade, beside paper in the middle of the picture.
    least_level: int
    out_of_view: float  # The share of a side of the picture that the sheet must touch.


@dataclass(frozen=True)
class TickRules:
    """Lengths are in heights of a line."""

    line_height: int  # The picture is reduced until a line has no more pixels than this.
    contrast: int  # Ink is so many grey levels darker than what is around it.
    least_side: float
    most_side: float
    least_aspect: float
    least_of_whole: float  # A frame's side, beside that of all the ink that touches it.
    least_fill: float  # Of its bounding rectangle. A circle fills 0.79.
    least_crossed_fill: float  # The same, for a frame with a cross that juts out at its corners.
    core: float  # A box is ticked if its middle, of this share of its side, has more ink than `ticked`.
    ticked: float
    same_size: float
    label_gap: float  # A box with no other like it must be this near to its label.
    drift: float  # How far off a line's level a box may be, for each step away from it.
    padding: float  # The space on each side of a box in a line, and at the line's ends.
    narrow_letters: str
    clearly_nearer: float  # A box that is no nearer than this to one word break than to the next leaves doubt.
    square_characters: str


@dataclass(frozen=True)
class DocumentRules:
    most_pages: int
    pdf: PdfRules
    text_layer: TextLayerRules
    sheet: SheetRules
    ticks: TickRules
    early_growth: float  # A page being read is laid out again when it has this many times the lines.


DOCUMENTS = load_rules("documents", DocumentRules)
