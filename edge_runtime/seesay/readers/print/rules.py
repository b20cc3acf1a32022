"""The fields of rules/print.json, a section for each stage."""

from dataclasses import dataclass

from seesay.records import load_rules


@dataclass(frozen=True)
class PageRules:
    detail_side: int  # The shorter side of the picture that lines are cut from.
    most_pixels: int
    most_detected: int  # The detector takes over half a second for each million pixels.
    pale_range: int  # A picture with fewer grey levels is given contrast, up to `most_gain` times.
    most_gain: int
    narrow_side: int  # A narrower picture gets a `margin`, since the detector misses a line with no room around it.
    margin: int


@dataclass(frozen=True)
class NetworkRules:
    line_height: int
    stride: int
    tile: int  # The detector's memory grows with its input, so a large picture is taken in tiles that share a margin.
    tile_margin: int


@dataclass(frozen=True)
class BoxRules:
    """The first four are RapidOCR's own settings, with likelihoods of 255."""

    in_core: int
    least_score: int
    growth: float
    thinnest: int
    tallest_cut: int
    narrowest_strip: int
    widest_strip: int


@dataclass(frozen=True)
class PassRules:
    coarse_side: int  # The shorter side that the coarse pass sees.
    fine_side: int  # The most that the fine pass sees.
    small_side: int  # A smaller picture is enlarged towards this, twofold at most, unless its print is large.
    screen: float  # A picture this flat is read even if the coarse pass sees nothing, since its print can be tiny.
    many_boxes: int
    huge: float  # A box that covers this share of the picture may be an object, and no letter.
    tall: int  # A line of this many pixels in the coarse pass needs no fine one.


@dataclass(frozen=True)
class RecognitionRules:
    long: float  # A box is a row or a column, and not one character, if one side is this much the longer.
    certain: float  # The recogniser makes fair words of print that is upside down, but is never this sure of them.
    least_certain: int
    retry_below: float
    clearly_better: float  # What another way up must gain, as a ratio of evidence.
    voters: int
    # Below these mean probabilities, a line of one, two or more characters is noise. A ring or a post passes for one
    # character, so that needs more, and more again if it is alone in the picture.
    least_means: tuple[float, ...]
    least_means_alone: tuple[float, ...]


@dataclass(frozen=True)
class WordingRules:
    # A line is doubtful below these confidences. A misread digit can be a dose, so it needs more.
    sure: float
    sure_of_digits: float
    # The prominent lines: a very sure one that is not tiny beside the photo's shorter side, and a few about as tall.
    prominent_confidence: float
    least_height: float
    least_of_tallest: float
    least_bytes: int
    most_bytes: int
    # A picture is mostly print if print covers this much of it, or less if its description is in doubt...
    cover: float
    cover_in_doubt: float
    # ...or if it has any print, and this much of it is in a few flat colours, as a screen or a chart is.
    flat: float
    page_lines: int
    edge_margin: float


@dataclass(frozen=True)
class PrintRules:
    page: PageRules
    networks: NetworkRules
    boxes: BoxRules
    passes: PassRules
    recognition: RecognitionRules
    wording: WordingRules


PRINT = load_rules("print", PrintRules)
