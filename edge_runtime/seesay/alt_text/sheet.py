"""A CSV file that seesay shares with a spreadsheet. Its separator, its order and all that was added to it are kept."""

import codecs
import csv
import io
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from seesay.alt_text.stamps import Stamp
from seesay.errors import SeesayError
from seesay.files import replacing

COLUMNS = ("image", "text", "status", "confidence", "lang", "earlier_text", "stamp")
_NEEDED = {"image", "text", "stamp"}
_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 50
# A spreadsheet shows no more in a cell, and Python's reader fails at four times as many.
_MOST_LETTERS = 32_000

# By the column's name. A column that is not seesay's goes by its number.
Row = dict[str | int, str]


@dataclass
class Sheet:
    """`title` is all that stands above the header, as it was written."""

    path: Path
    header: list[str]
    rows: list[Row]
    title: str = ""
    separator: str = ","
    # Without the byte order mark, Excel garbles Chinese.
    encoding: str = "utf-8-sig"

    @classmethod
    def open(cls, path: Path) -> "Sheet":
        """A file that is absent or empty gives a new sheet."""
        data = path.read_bytes() if path.exists() else b""
        try:
            encoding = json.detect_encoding(data)
            # A power cut may leave half of the last letter, which this decoder holds back.
            text = codecs.getincrementaldecoder(encoding)().decode(data)
        except UnicodeError as error:
            raise SeesayError.of("csv_not_unicode").about(path) from error
        if not text.strip():
            return cls(path, list(COLUMNS), [])
        try:
            sheet = cls._parse(path, io.StringIO(text, newline="").readlines())
        except SeesayError as error:
            raise error.about(path) from error
        sheet.encoding = sheet.encoding if encoding == "utf-8" else encoding
        return sheet

    @classmethod
    def _parse(cls, path: Path, lines: list[str]) -> "Sheet":
        top, separator, header = _find_header(lines)
        records = _records(lines, top + 1, separator, len(header))
        header += [""] * (max((len(cells) for _, cells in records), default=0) - len(header))
        header += [name for name in COLUMNS if name not in map(_name, header)]
        sheet = cls(path, header, [], "".join(lines[:top]), separator)
        keys = sheet._keys()
        for line, cells in records:
            row = dict.fromkeys(keys, "") | dict(zip(keys, cells, strict=False))
            if not Stamp.parse(row["stamp"]) and any(map(Stamp.is_in, cells)):
                raise SeesayError.of("csv_row_broken", line=line)
            sheet.rows.append(row)
        return sheet

    def save(self) -> None:
        with replacing(self.path) as partial:
            with partial.open("w", encoding=self.encoding, newline="") as file:
                file.write(self.title)
                csv.writer(file, delimiter=self.separator).writerows([self.header, *map(self._cells, self.rows)])
            if self.path.exists():
                shutil.copymode(self.path, partial)

    def append(self, row: Row) -> None:
        """Add to a file that was saved. It is not held open, since a spreadsheet may put another in its place."""
        with self.path.open("a", encoding=self.encoding, newline="") as file:
            csv.writer(file, delimiter=self.separator).writerow(self._cells(row))

    def _keys(self) -> list[str | int]:
        names = list(map(_name, self.header))
        return [name if name in COLUMNS and names.index(name) == at else at for at, name in enumerate(names)]

    def _cells(self, row: Row) -> list[str]:
        return [row.get(key, "") for key in self._keys()]


def one_line(text: str) -> str:
    """Control codes are escaped, as are a file name's bytes that are not text.

    So is a formula after a semicolon, where a spreadsheet in much of Europe would begin a new cell.
    """
    hazards = r"""[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|(?<=;)[=+\-@"]"""
    return re.sub(hazards, lambda match: f" {match[0]}" if match[0].isprintable() else ascii(match[0])[1:-1], text)


def as_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula or a number."""
    text = text.replace("\n", " ")
    cell = one_line(text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…")
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"


def _name(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().strip('"').lower())


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_MOST_TITLE_LINES]):
        for separator in _SEPARATORS:
            [cells] = csv.reader([line[:_MOST_LETTERS]], delimiter=separator, skipinitialspace=True)
            if set(map(_name, cells)) >= _NEEDED:
                return number, separator, cells
    raise SeesayError.of("csv_not_ours", columns=sorted(_NEEDED))


def _records(lines: list[str], top: int, separator: str, width: int) -> list[tuple[int, list[str]]]:
    """Each row's line and cells, but for a last one that a full disk or a power cut left unfinished."""
    reader = csv.reader(lines[top:], delimiter=separator, skipinitialspace=True, strict=True)
    records, line = [], top + 1
    unended = None if lines[-1].endswith(("\r", "\n")) else len(lines)
    try:
        for cells in reader:
            if line != unended or len(cells) >= width or any(map(Stamp.is_in, cells)):
                records.append((line, cells))
            line = top + reader.line_num + 1
    except csv.Error as error:
        if line != unended:
            raise SeesayError.of("csv_row_broken", line=line) from error
    return records
