"""What the readers found, as plain data. It is all that wording knows of a photo."""

import math
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

Cause = Literal["script", "glare"]


@dataclass(frozen=True)
class Mention:
    """A thing that the sentence names, by its index in the bundle's list, and whether the photo seems to show it."""

    thing: int
    role: str
    present: bool
    key: str = ""


@dataclass(frozen=True)
class Scene:
    """The decoder's own sentence. It may be `doubtful`, or `withheld` as ungrounded or of an unfamiliar photo.

    It is of the photo once that was `turned` so many degrees clockwise.
    """

    caption: str
    confidence: float
    doubtful: bool = False
    is_page: bool = False
    withheld: bool = False
    mentions: tuple[Mention, ...] = ()
    turned: int = 0


@dataclass(frozen=True)
class Name:
    """A thing of the bundle's list, in the language asked for: "calculator", which is `said` as "a calculator".

    Here and in a mention, `key` is its English name, by which the release's rules know it.
    """

    thing: int
    name: str
    said: str
    role: str
    confidence: float
    sure: bool
    key: str = ""


@dataclass(frozen=True)
class Things:
    """`lineage` is the photo's subject and then its ever broader kinds, less those that are not even likely.

    A `close_up` is a picture of one thing or of print, unlike the scenes that the decoder saw photos of.
    """

    candidates: tuple[Name, ...] = ()
    lineage: tuple[Name, ...] = ()
    close_up: bool = False

    @property
    def sure(self) -> Name | None:
        """The narrowest name that needs no hedge."""
        return next((name for name in self.lineage if name.sure), None)


@dataclass(frozen=True)
class Colour:
    """`name` is the key of a phrase, less its "colour_". `share` is how much of the photo's middle has it.

    `second` is the next commonest, if there is much of it.
    """

    name: str
    share: float
    second: str | None = None

    @property
    def is_lamplit(self) -> bool:
        """Whether it may be only the colour of the light."""
        return self.name.startswith("lamplit_")


@dataclass(frozen=True)
class Line:
    """`box` runs clockwise from the print's own top left corner. Print that could not be read has no `text`.

    `confidence` is that of its weakest character, or less if it failed a second check. `cause` is why it is doubtful
    or unread, where that is known. It is `cut` if the photo's edge runs through it. Words that are `crossed_out` are a
    line of their own.
    """

    text: str
    confidence: float
    box: tuple[tuple[int, int], ...]
    cause: Cause | None = None
    cut: bool = False
    crossed_out: bool = False
    page: int = 1

    @property
    def width(self) -> float:
        return math.dist(self.box[0], self.box[1])

    @property
    def height(self) -> float:
        return max(1.0, math.dist(self.box[0], self.box[3]))

    @property
    def middle(self) -> tuple[float, float]:
        return sum(x for x, _ in self.box) / 4, sum(y for _, y in self.box) / 4


@dataclass(frozen=True)
class Code:
    """`format` is as zxing-cpp writes it: "QR Code", "EAN-13"."""

    format: str
    text: str


@dataclass(frozen=True)
class Codes:
    """`cover` is the share of the photo that they take up, and `coarse_cover` what it seemed to be at first."""

    found: tuple[Code, ...] = ()
    cover: float = 0.0
    coarse_cover: float = 0.0


@dataclass(frozen=True)
class Print:
    """The print of a photo of `size`. `lines` is None until it has been read. The covers are as in Codes.

    `flat` is the share of the photo that is in its four commonest colours.
    `turned` is how far the photo must be turned clockwise for its print to stand upright. If it is `mirrored`, the
    boxes are those of the photo once that is flipped from left to right.
    A long page is yielded as it is read, from the top: `lines` are final, and `pending` have a box and no text yet.
    """

    size: tuple[int, int]
    lines: tuple[Line, ...] | None = None
    cover: float = 0.0
    coarse_cover: float = 0.0
    flat: float = 0.0
    turned: int = 0
    mirrored: bool = False
    pending: tuple[Line, ...] = ()


@dataclass(frozen=True)
class Pages:
    """A file has `count` pages, which is more than one. These findings are of those that were `read`."""

    count: int
    read: tuple[int, ...]


@dataclass(frozen=True)
class Shown:
    """What one row of a display shows. Its `line` has that `text`, and any words that run on from it."""

    text: str
    line: Line


@dataclass(frozen=True)
class Display:
    """`replaced` are the lines that the print reader made of the same digits."""

    shown: tuple[Shown, ...]
    replaced: tuple[Line, ...] = ()

    def over(self, printed: Print) -> Print:
        kept = [line for line in printed.lines or () if line not in self.replaced]
        return replace(printed, lines=(*kept, *(one.line for one in self.shown)))


@dataclass(frozen=True)
class Findings:
    """A field is named after its reader, and is None if that did not run.

    `remarks` has the word that each reader with no field of its own gave.
    """

    scene: Scene | None = None
    quality: str | None = None
    things: Things | None = None
    colour: Colour | None = None
    print: Print | None = None
    display: Display | None = None
    codes: Codes | None = None
    sheet: tuple[str, ...] | None = None
    pages: Pages | None = None
    remarks: dict[str, str] = field(default_factory=dict)

    @property
    def lines(self) -> tuple[Line, ...]:
        return (self.print.lines or ()) if self.print else ()

    def with_found(self, reader: str, found: Any) -> "Findings":
        if isinstance(found, Display) and self.print:
            return replace(self, display=found, print=found.over(self.print))
        if any(own.name == reader for own in fields(self)):
            return replace(self, **{reader: found})
        return self if found is None else replace(self, remarks=self.remarks | {reader: found})
