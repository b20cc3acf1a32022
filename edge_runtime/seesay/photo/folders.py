"""Finding the photos in a folder."""

import os

from seesay.errors import PhotoError
from seesay.photo.loading import starts_like_a_photo

_EXTENSIONS = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".heic", ".heif", ".bmp", ".tif", ".tiff", ".gif")


def photos_in(folder: str) -> list[str]:
    """The files that are photos by their extension or by their content, in order of name.

    A broken file with a photo's extension is listed, so that its error is told. Hidden files, such as
    macOS's "._" twins, and subfolders are passed over.
    """
    try:
        paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if not name.startswith(".")]
    except OSError as error:
        raise PhotoError.from_system(error).about(folder) from error
    files = [path for path in paths if os.path.isfile(path) or not os.path.exists(path)]
    photos = [path for path in files if path.lower().endswith(_EXTENSIONS) or starts_like_a_photo(path)]
    if not photos:
        raise PhotoError.of("folder_empty").about(folder)
    return photos
