"""What was found in the last few photos, so that a further question about one reads nothing again."""

from collections.abc import Iterator
from functools import lru_cache

from seesay.readers.base import Context, Reader

# A server may be asked about several people's photos in turn, and each page of a file counts as one.
_PHOTOS = 64


class Memory:
    """It keeps findings and no pixels. A photo is known by its content, since a camera writes over one file."""

    def __init__(self) -> None:
        self._of_photo = lru_cache(_PHOTOS)(lambda digest: dict[tuple[str, str], object]())

    def read(self, name: str, reader: Reader, context: Context) -> Iterator[object]:
        """As `reader.read`. Only a last finding is kept, so a reading that was stopped leaves nothing."""
        known, key = self._of_photo(context.photo.digest), (name, reader.variant(context.request))
        if key in known:
            yield known[key]
            return
        for found in reader.read(context):
            yield found
        known[key] = found
