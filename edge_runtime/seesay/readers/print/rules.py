"""The fields of rules/print.json, a section for each stage."""

from dataclasses import dataclass

from seesay.records import load_rules


@dataclass(frozen=True)
class PageRules:
    detail_side: int  # The shorter side of the picture that lines are cut from.
    most_pixels: int
    pale_range: int  # A picture with fewer grey levels is given contrast, up to `most_gain` times.
    most_gain: int
    narrow_side: int  # A narrower picture gets a `margin`, since the detector misses a line with no room around it.
    margin: int
    # Dots are joined in a picture `dot_detail` times the size that the detector sees, over `dot_spread` of its pixels.
    dot_detail: int
    dot_spread: float


@dataclass(frozen=True)
class NetworkRules:
    line_height: int
    stride: int
    step: int  # The recogniser gives one output for so many columns.


@dataclass(frozen=True)
class DetectionRules:
    most_pixels: int  # The detector takes over half a second for each million.
    tile: int  # Its memory grows with its input, so a large picture is taken in tiles that share a margin.
    tile_margin: int
    blank: int  # A tile whose levels span no more is bare paper, and is skipped.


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
    letter_shape: float  # ...unless one side is this many times the other.
    tall: int  # A line of this many pixels in the coarse pass may be broken up by the fine one.
    # Lines of under `small` pixels are looked for again at `enlarged` pixels, if that is enough of a gain.
    small: int
    enlarged: int
    worth_enlarging: float
    # Dot-matrix print has `dots` blobs to a character. Among few boxes, it is looked for at each of these sizes.
    dots: int
    most_dotted: int
    far_sides: tuple[int, ...]
    batch: int  # So many lines are read between two yields.


@dataclass(frozen=True)
class RecognitionRules:
    long: float  # A box is a row or a column, and not one character, if one side is this much the longer.
    certain: float  # The recogniser makes fair words of print that is upside down, but is never this sure of them.
    least_certain: int
    retry_below: float
    clearly_better: float  # What another way up must gain, as a ratio of evidence.
    voters: int
    mirror_gain: float  # In sure characters.
    # A digit's chance is raised to a power, so that it takes 0.96 to be sure. Alone, where 5 may be S, it takes 0.976.
    number_power: int
    lone_digit_power: int
    # Below these mean probabilities, a line of one, two or more characters is noise. A ring or a post passes for one
    # character, so that needs more, and more again if it is alone in the picture.
    least_means: tuple[float, ...]
    least_means_alone: tuple[float, ...]
    least_plain_digit: float  # For one from 2 to 9, which few things pass for.


@dataclass(frozen=True)
class PieceRules:
    inside: float  # The share of a box that lies in another.
    whole: float  # A part this long beside its line is all of it.
    # In heights of a price's box: its most width, room for its sign, and where the box of its cents may lie.
    price_width: float
    currency_width: float
    raised_top: float
    raised_bottom: float


@dataclass(frozen=True)
class InkRules:
    """Lengths are in heights of a tall letter, but for the first two, which are in pixels."""

    height: int
    speck: int
    least_size: float  # Of the strip's height.
    # How far outside a glyph the recogniser may place its character, and a wide one.
    reach: float
    wide_reach: float
    letter_height: float
    letter_width: float
    one_letter: float  # A narrower glyph is not two letters that touch.
    broken_letter: float  # Two glyphs that meet, and are no wider together, may be one letter.
    # The least that the paper takes up of each side of the strip, and of its area.
    paper_span: float
    paper_fill: float
    ornaments: str
    repetitive: float  # The correlation of a line's ink with itself, one mark further on.


@dataclass(frozen=True)
class FractionRules:
    widths: tuple[float, float]  # Of its own height.
    least_height: float
    least_slash: float  # The share of a straight path that is inked.
    half_height: float
    least_half: float  # Of the glyph's ink.
    most_stray: float  # Of a half's ink, lying outside its `half_height`.
    signs: dict[str, str]


@dataclass(frozen=True)
class MarkRules:
    least_space: float  # The recogniser's chance of one.
    space_gap: float
    # Beside the digit before it.
    raised_heights: tuple[float, float]
    raised_by: float
    # A stroke: its word's least width, its inked share, its place and half its thickness, and the columns it has alone.
    struck_width: float
    least_stroke: float
    off_middle: float
    stroke_reach: float
    most_bare: float
    haze: float  # A share of the stroke's depth.
    point_sizes: tuple[float, float]
    point_slack: float
    twins: str  # The digits that a worn S or B is read as.


@dataclass(frozen=True)
class SurroundingRules:
    """Lengths are in heights of the line, which is drawn `line_height` pixels high. Levels are of 255."""

    line_height: int
    reach: int
    glare_level: int
    glare_above: int  # The paper's level.
    glare_width: float
    glare_near: float
    faintest: int
    smudge_depth: float  # Of the line's own contrast.
    smudge_heights: tuple[float, float]
    smudge_width: float  # Of its own height.
    smudge_fill: float
    smudge_slope: float  # The most that it changes from one row to the next, as a share of its depth.
    stump_gap: float
    cut_gap: float
    cropped: float  # With less room than this above and below it, a line was cropped on purpose.


@dataclass(frozen=True)
class LookalikeRules:
    letters: str  # The Latin letters that have a Cyrillic twin.
    # A 0 or a 1 that stands `in_word` is a letter, if the recogniser gave that this chance too.
    least_twin: float
    in_word: str
    least_letters: int
    english: str  # Common words that have no other letters. The lists are model-written.
    rn_stems: str


@dataclass(frozen=True)
class CheckRules:
    failed: float  # The most confidence that a line keeps once it fails a check.
    most_strokes: float  # That a row of pixels crosses in one character.
    # An unread line is this many heights wide or has so many marks, with letters along this share of it.
    unread_width: float
    unread_marks: int
    unread_fill: float
    unread_contrast: int
    # A line is foreign if this share of its ink was skipped among its letters, or that share in all beside a scrap.
    foreign_among: float
    foreign_share: float
    scrap: int  # It has fewer characters than this...
    scrap_weak: float  # ...or more than this share of them in doubt.
    word_gap: float
    odd_number: str  # A price that has lost its point or has a letter for a digit, or a time with a point.
    # A numeral is this share of digits, and this tall beside the picture's shorter side.
    numeral_share: float
    numeral_height: float
    numeral_beside: float
    stretch: float
    clear_contrast: int


@dataclass(frozen=True)
class CodeDigitRules:
    least: int
    share: float  # Of a line's pairs of digits, that are in the barcode's number.
    reach: float


@dataclass(frozen=True)
class WordingRules:
    sure: float  # A line is doubtful below this confidence.
    # The prominent lines: a very sure one that is not tiny beside the photo's shorter side, and a few about as tall.
    prominent_confidence: float
    least_height: float
    least_of_tallest: float
    least_bytes: int
    most_bytes: int
    # Lines within `sign_gap` heights of each other are one sign, which is said whole up to `longest_sign` bytes.
    sign_gap: float
    longest_sign: int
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
    detection: DetectionRules
    boxes: BoxRules
    passes: PassRules
    recognition: RecognitionRules
    pieces: PieceRules
    ink: InkRules
    fractions: FractionRules
    marks: MarkRules
    surroundings: SurroundingRules
    lookalikes: LookalikeRules
    checks: CheckRules
    code_digits: CodeDigitRules
    wording: WordingRules


PRINT = load_rules("print", PrintRules)
