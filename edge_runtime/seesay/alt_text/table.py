"""One row a photo: which photos need describing, and how a new answer joins the file with no loss of a person's work.

Each answer is added to the end of the file at once, so a kill loses none. One that replaces a row is moved to that
row's place when the file is next read.
"""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from seesay.alt_text.sheet import Row, Sheet, as_text, one_line
from seesay.alt_text.stamps import Stamp, digest
from seesay.result import Result

# A spreadsheet takes no such name for a formula, a number or a date.
_PLAIN_NAME = re.compile(r"\w.*\.[a-z]{3,4}", re.IGNORECASE)


class Table:
    """`options` is all that decides a text, beside the photo."""

    def __init__(self, path: Path, options: str) -> None:
        self._path, self._options = path.resolve(), digest(options)
        self._load()

    def plan(self, photos: Iterable[str]) -> list[str]:
        """The photos to describe. The rows of those that were only moved or touched are brought up to date."""
        named = {_key(self._name(photo)): photo for photo in photos}
        gone = self._gone(named)
        due = []
        for key, photo in named.items():
            with suppress(OSError):  # Describing it will tell the cause.
                if self._is_current(self._rows.get(key) or self._follow(photo, gone), photo):
                    continue
            due.append(photo)
        if due:
            # So that a file which can't be written is found out before any work is done.
            self._unsaved = True
        self.save()
        return due

    def stamp(self, photo: str) -> Stamp | None:
        """Taken before the photo is described, so that one which changes meanwhile is done again."""
        with suppress(OSError):
            return Stamp.of(photo)
        return None

    def add(self, photo: str, stamp: Stamp, result: Result) -> bool:
        """Return whether a person's own text was moved to `earlier_text`."""
        if self._refresh():
            self._unsaved = True
            self.save()
        name, text = self._name(photo), as_text(result.text)
        old = self._rows.get(_key(name), {"earlier_text": "", "text": "", "stamp": ""})
        moved = _is_edited(old) and digest(old["text"]) != digest(text)
        # No options match those of a failure, so it is tried again.
        options = digest("") if result.status == "error" else self._options
        row = old | {
            "image": name,
            "text": text,
            "status": result.status,
            "confidence": f"{result.confidence:.2f}",
            "lang": result.lang,
            "earlier_text": " | ".join(filter(None, [old["text"] if moved else "", old["earlier_text"]])),
            "stamp": str(replace(stamp, options=options, text=digest(text))),
        }
        self._sheet.append(row)
        self._seen = self._version()
        self._take(row)
        return moved

    def save(self) -> None:
        """Leave one row a photo."""
        self._refresh()
        if self._unsaved:
            self._sheet.save()
            self._seen, self._unsaved = self._version(), False

    def _load(self) -> None:
        self._seen, self._unsaved = self._version(), False
        self._sheet: Sheet = Sheet.open(self._path)
        rows, self._sheet.rows = self._sheet.rows, []
        self._rows: dict[str, Row] = {}
        for row in rows:
            self._take(row)

    def _take(self, row: Row) -> None:
        old = self._rows.get(key := _key(row["image"]))
        if old and Stamp.parse(row["stamp"]) and _holds_all_of(row, old):
            old.update(row)
            self._unsaved = True
        else:
            self._sheet.rows.append(row)
            self._rows[key] = row

    def _refresh(self) -> bool:
        """Read the file again if someone else has saved it."""
        if changed := self._version() != self._seen:
            self._load()
        return changed

    def _version(self) -> tuple[int, int] | None:
        with suppress(FileNotFoundError):
            status = self._path.stat()
            return status.st_size, status.st_mtime_ns
        return None

    def _name(self, photo: str) -> str:
        """From the file's own folder if the photo lies under it, so that the two can move together."""
        path = Path(os.path.realpath(os.path.dirname(photo)), os.path.basename(photo))
        if not path.is_relative_to(self._path.parent):
            return one_line(path.as_posix())
        name = one_line(path.relative_to(self._path.parent).as_posix())
        return name if _PLAIN_NAME.fullmatch(name) else f"./{name}"

    def _is_current(self, row: Row | None, photo: str) -> bool:
        if not (row and row["text"].strip() and (known := Stamp.parse(row["stamp"]))):
            return False
        if (stamp := Stamp.of(photo, known)).content != known.content:
            return False
        if stamp != known:
            row["stamp"], self._unsaved = str(stamp), True
        return known.options == self._options or _is_edited(row)

    def _gone(self, named: dict[str, str]) -> dict[str, list[Row]]:
        """The rows whose photos are no longer there, by the photo's content."""
        gone: dict[str, list[Row]] = {}
        for key, row in self._rows.items():
            stamp = None if key in named else Stamp.parse(row["stamp"])
            if stamp and not os.path.exists(self._path.parent / row["image"]):
                gone.setdefault(stamp.content, []).append(row)
        return gone

    def _follow(self, photo: str, gone: dict[str, list[Row]]) -> Row | None:
        """Give a photo that was moved or renamed its old row."""
        if not (gone and (rows := gone.get(Stamp.of(photo).content))):
            return None
        row = self._rows.pop(_key(rows.pop(0)["image"]))
        row["image"], self._unsaved = self._name(photo), True
        self._rows[_key(row["image"])] = row
        return row


def _key(name: str) -> str:
    return os.path.normcase(os.path.normpath(unicodedata.normalize("NFC", name.strip())))


def _is_edited(row: Row) -> bool:
    stamp = Stamp.parse(row["stamp"])
    return bool(row["text"].strip()) and not (stamp and stamp.text == digest(row["text"]))


def _holds_all_of(new: Row, old: Row) -> bool:
    """Whether nothing that a person wrote is lost if `new` takes the place of `old`."""
    written = [old["text"]] if _is_edited(old) and digest(old["text"]) != digest(new["text"]) else []
    added = all(new.get(key) == cell for key, cell in old.items() if isinstance(key, int) and cell)
    return added and all(text in new["earlier_text"] for text in [*written, old["earlier_text"]])
