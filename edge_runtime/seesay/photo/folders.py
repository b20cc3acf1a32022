"""Finding the photos in a folder."""

import os
import stat
from collections.abc import Iterator

from seesay.errors import PhotoError
from seesay.photo.loading import starts_like_a_photo

_EXTENSIONS = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".heic", ".heif", ".bmp", ".tif", ".tiff", ".gif")


def photos_in(folder: str, recursive: bool = False, with_pdfs: bool = False) -> list[str]:
    """The files that are photos by their extension or by their content, in order of name.

    A broken file with a photo's extension is listed, and so is a subfolder that can't be opened, so that their errors
    are told. What is hidden is passed over, such as macOS's "._" twins and Windows's recycle bin.
    """
    try:
        photos = list(_walk(folder, recursive, _EXTENSIONS + (".pdf",) * with_pdfs, set()))
    except OSError as error:
        raise PhotoError.from_system(error).about(folder) from error
    if not photos:
        raise PhotoError.of("folders_empty" if recursive else "folder_empty").about(folder)
    return photos


def _walk(folder: str, recursive: bool, extensions: tuple[str, ...], above: set[str]) -> Iterator[str]:
    """Links are followed, but not back to one of the folders `above`."""
    if (real := os.path.realpath(folder)) in above:
        return
    with os.scandir(folder) as entries:
        paths = sorted(entry.path for entry in entries if not _is_hidden(entry))
    for path in paths:
        if os.path.isfile(path) or not os.path.exists(path):
            if path.lower().endswith(extensions) or starts_like_a_photo(path):
                yield path
        elif recursive and os.path.isdir(path):
            try:
                yield from _walk(path, recursive, extensions, above | {real})
            except OSError:
                yield path


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    attributes = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) if os.name == "nt" else 0
    return entry.name.startswith(".") or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)
