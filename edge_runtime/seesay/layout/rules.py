"""The fields of rules/layout.json. Lengths are in heights of a line."""

from dataclasses import dataclass

from seesay.records import load_rules


@dataclass(frozen=True)
class PerspectiveRules:
    along: float  # The least cosine between lines that run the same way. The two sides of a tin differ by 60 degrees.
    long: float  # A shorter box says nothing of which way its print runs.
    # How far a box's two ends may be from level by chance. The detector squares short boxes up, so they err more.
    end_error: float
    short_error: float
    pair_error: float  # The same for two cells of a row,
    edge_error: float  # and for the edges of two lines of a column.
    most_lean: float  # The steepest that a column's edge may slant.
    # How large each term of `Curves` usually is: slope, convergence, bend, and change of bend.
    row_spreads: tuple[float, ...]
    column_spreads: tuple[float, ...]
    pair_reward: float  # What it is worth, in log likelihood, that two lines prove to be level.
    seeds: int  # So many lines are each tried beside every line within `seed_reach` above or below.
    seed_reach: float
    doubt: float  # Another pairing that is within this log likelihood of the best puts its rows in doubt.


@dataclass(frozen=True)
class RowRules:
    level: float  # Lines whose middles differ by less are level.
    overlap: float  # Boxes have margins, so neighbours may overlap by this much.
    word_gap: float  # Words that are no further apart are one cell,
    marker_gap: float  # and so are a bullet or a tick box and its label.


@dataclass(frozen=True)
class ColumnRules:
    ragged: float  # A column's lines may begin this far to the left of its first one.
    nearer: float
    least_lines: int
    least_width: float
    wide: float  # Full lines of this width are prose, whatever their letter case.
    full: float  # The share of its column's width that a wrapped line takes.
    least_fill: float  # Of a column's height. The two sides of a chat take turns, and fill less.
    least_running: float  # The share of lines that run on from the one above.
    least_words: int
    unpaired: float  # Beside prose, a column is no part of a table if this share of its lines is level with none.
    least_in_panel: int
    in_step: float  # Lines this near are exactly level. In panels, less than `most_in_step` of them are.
    most_in_step: float


@dataclass(frozen=True)
class TableRules:
    least_headings: int
    heading_words: int
    row_gap: float  # A wider step from row to row ends a table.
    wrap_gap: float  # The widest step between two lines of a cell.
    tighter: float  # Where every cell wraps, its lines are this much closer than the rows are.


@dataclass(frozen=True)
class ParagraphRules:
    same_size: float
    line_gap: float  # The widest step from line to line, or `wide_line_gap` in the middle of a sentence.
    wide_line_gap: float
    wider: float  # A step this much wider than the one before begins a paragraph.
    narrow: float  # In a narrower column, such as a label or an address, a capital begins a new item.
    short: float  # A line that stops this far before its neighbour's end was ended on purpose.
    indent: float
    least_uncased: int  # In Chinese, fewer characters may be the 请勿 of a sign, which is never parted from the rest.
    heading_size: float
    heading_lines: int
    leading_words: tuple[str, ...]  # No pause follows these: "Do Not; Touch" says the opposite of its sign.


@dataclass(frozen=True)
class LayoutRules:
    perspective: PerspectiveRules
    rows: RowRules
    columns: ColumnRules
    tables: TableRules
    paragraphs: ParagraphRules
    of_use: str  # Beside unread print, a doubtful line is said only if it has a word or a date, or is one amount.


LAYOUT = load_rules("layout", LayoutRules)
