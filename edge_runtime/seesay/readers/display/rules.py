"""The fields of rules/display.json."""

from dataclasses import dataclass

from seesay.records import load_rules


@dataclass(frozen=True)
class SearchRules:
    heights: tuple[float, ...]  # Of the digits that are looked for, as shares of the photo's shorter side.
    quick_heights: int  # So many of them are tried when nobody has asked about a display.
    tilts: tuple[float, ...]  # In degrees. All but the first are tried only for the first `tilted_heights`.
    tilted_heights: int
    step: float  # From one strip to the next, in heights of a digit.
    most_seeds: int
    least_seed: float  # The summed probability of a row's characters that makes it worth a closer look.


@dataclass(frozen=True)
class MergingRules:
    most_lines: int  # A photo with more print is swept only if someone asks.
    quick_seeds: int  # Unasked, only so many of a sweep's rows get a closer look.
    # Confidence is raised to these: an edge passes for a lone character, and a whole number may have lost its point.
    lone_power: float
    whole_power: float
    least_height: float  # Of the shorter side, for a line of print to be looked at unasked.
    number: str  # A line like this may be a reading, with a label or a unit.
    most_numbers: int
    digit_share: float  # Of the height of a line's box.
    word: str
    # The least confidence of a reading whose digits print has too, of one that was asked for, and of one over print.
    least_agreed: float
    least_asked: float
    least_over_print: float
    overhang: float  # A line that is longer than its reading by this much of a height may have words at its ends.
    sentence_overhang: float
    words_before: str
    words_after: str


@dataclass(frozen=True)
class WordingRules:
    most_lines: int  # A screen with more is read out, whatever large number it has.
    taller: float  # A reading must be this much taller than the others to be the `value`.
    least_height: float  # Of the main reading's.
    reach: float  # In heights of a reading, to its unit or label.
    value: str
    printed_number: str
    units: dict[str, str]
    labels: str
    any_label: str


@dataclass(frozen=True)
class DisplayRules:
    # The network's classes. Each list begins with "nothing here", and "?" is a character upside down or mirrored.
    characters: str
    marks: str
    strip_height: int
    stride: int
    detail_side: int
    search: SearchRules
    views: tuple[tuple[float, float], ...]  # The share of a strip's height that the digits fill, and their stretch.
    margin: float  # In heights of a digit, as `widest_gap` is. It leaves room for a 1 or a minus that was missed.
    widest_gap: float
    rounds: int
    least_mark: float  # A point or a colon that is less likely is left out, but casts doubt.
    sure: float  # The confidence from which a reading is not doubtful, if it is `well_formed` or one of `words`.
    well_formed: str
    words: dict[str, str]
    merging: MergingRules
    wording: WordingRules


DISPLAY = load_rules("display", DisplayRules)
