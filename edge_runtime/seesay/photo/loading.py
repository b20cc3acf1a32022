"""The one image loader: any photo in, upright RGB out. Training and scoring call it too."""

import hashlib
import io
import os
import re
import struct
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from seesay.errors import PhotoError, first_line, install_hint
from seesay.photo.jpeg import WholeJpeg
from seesay.photo.limits import MAX_BYTES, MAX_METADATA_BYTES, MAX_PIXELS, our_limits
from seesay.photo.modes import reduce_by_strips, to_rgb
from seesay.photo.resample import squash
from seesay.photo.text_layer import TextLayer

Photo = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO | Image.Image | NDArray[np.uint8]
_IN_MEMORY = bytes | bytearray | memoryview | Image.Image | np.ndarray

# The least side that a photo is decoded at, whatever the model.
VIEW_SIZE = 224
THUMBNAIL_SIZE = 112

# Pillow reads many more, some by starting other programs (EPS runs Ghostscript).
_FORMATS = ("PNG", "WEBP", "AVIF", "BMP", "TIFF", "GIF")
_SIGNATURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp.*avi[fs]|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|GIF8[79]a", re.DOTALL
)
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_HEAD_BYTES = 64

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = [_UPRIGHT[orientation] for orientation in (5, 6, 7, 8)]
# Just more than a phone's usual photo.
_LARGE_PIXELS = 13_000_000
_LEAST_REDUCED_SIDE = 1600
_LATEST_FRAME = 30


@dataclass(frozen=True)
class DecodedPhoto:
    """`image` is upright RGB, and may be reduced. `size` is the whole upright photo's width and height.

    `format` is the file's, such as "JPEG", and None for pixels that came with no file. A PDF's page has `text`.
    """

    image: Image.Image
    size: tuple[int, int]
    format: str | None
    _source: Photo = field(repr=False)
    text: TextLayer | None = None
    _squares: dict[int, Image.Image] = field(default_factory=dict, repr=False)
    _details: dict[int, Image.Image] = field(default_factory=dict, repr=False)

    @property
    def thumbnail(self) -> Image.Image:
        """The square that the checks judge, whatever the model."""
        return self.square(THUMBNAIL_SIZE)

    @cached_property
    def digest(self) -> bytes:
        """Of the content. The pixels count too, in case the file has been written over since they were decoded."""
        source, digest = self._source, hashlib.sha256()
        if isinstance(source, str | os.PathLike):
            with suppress(OSError), open(source, "rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        elif isinstance(source, Image.Image | np.ndarray):
            digest.update(source.tobytes())
        elif isinstance(source, bytes | bytearray | memoryview):
            digest.update(bytes(source))
        digest.update(repr(self.size).encode() + self.image.tobytes())
        return digest.digest()

    def square(self, size: int) -> Image.Image:
        """The whole photo, squashed and never cropped."""
        if size not in self._squares:
            square = squash(self.image, size, size)
            square.info = {}
            self._squares[size] = square
        return self._squares[size]

    def detail(self, least: int) -> Image.Image:
        """With no side below `least`, if the photo has that many pixels. Only a reduced photo is decoded again.

        Decoding larger in the first place would slow every caption, and let reading change the sentence.
        """
        if self.image.size == self.size or min(self.image.size) >= least:
            return self.image
        if least not in self._details:
            self._details[least] = decode(self._source, least).image
        return self._details[least]


def load_square(photo: Photo, size: int) -> Image.Image:
    """Return the whole photo, upright and in RGB, squashed to a square and never cropped."""
    return decode(photo, 2 * size).square(size)


def decode(photo: Photo, least: int) -> DecodedPhoto:
    """A JPEG is decoded at as little as 1/8 scale, but with no side below `least`."""
    name = os.fsdecode(photo) if isinstance(photo, str | os.PathLike) else None
    check_type(photo)
    try:
        photo = rereadable(photo)
        with our_limits, ExitStack() as files:
            image = _open(photo, files)
            check_size(image)
            whole = image.size
            drafted = image is not photo and image.draft(None, (least, least))
            # Loading turns a TIFF upright, and drops the tag.
            image.load()
            if image is not photo:
                _skip_an_empty_frame(image)
            width, height = whole if drafted else image.size
            turn = _turn(image)
            size = (height, width) if turn in _SIDEWAYS else (width, height)
            return DecodedPhoto(_upright_rgb(image, turn, least), size, image.format, photo)
    except Exception as error:  # Pillow's decoders raise almost any type on a damaged file.
        raise explained(error).about(name) from error


def check_type(photo: Photo) -> None:
    is_known = isinstance(photo, str | os.PathLike | _IN_MEMORY) or hasattr(photo, "read")
    if not is_known or isinstance(photo, io.TextIOBase):
        raise TypeError(f"a photo is a path, bytes, a binary file, a PIL image or an array, not {type(photo).__name__}")


def rereadable(photo: Photo) -> Photo:
    """A pipe can be read only once, and an open file may be closed, so their bytes are kept."""
    if isinstance(photo, _IN_MEMORY):
        return photo
    if not isinstance(photo, str | os.PathLike):
        if isinstance(photo, io.IOBase) and photo.seekable():
            photo.seek(0)
        return read_pipe(photo)
    if os.path.isfile(photo):
        return photo
    with open(photo, "rb") as pipe:
        return read_pipe(pipe)


def check_size(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    if image.width * image.height == 0:
        raise PhotoError.of("photo_no_pixels")


def explained(error: Exception) -> PhotoError:
    if isinstance(error, PhotoError):
        return error
    if isinstance(error, Image.DecompressionBombError | Image.DecompressionBombWarning):
        return PhotoError.of("photo_too_many_pixels", millions=MAX_PIXELS // 10**6, hundred_millions=MAX_PIXELS / 10**8)
    if isinstance(error, MemoryError):
        return PhotoError.of("photo_no_memory")
    if isinstance(error, UnidentifiedImageError):
        return PhotoError.of("photo_format_unknown")
    if isinstance(error, OSError) and error.strerror:
        return PhotoError.from_system(error)
    if "MAX_TEXT" in str(error):
        return PhotoError.of("photo_metadata_too_large", limit=MAX_METADATA_BYTES // 2**20)
    return PhotoError.of("photo_damaged", cause=first_line(error))


def _open(photo: Photo, files: ExitStack) -> Image.Image:
    if isinstance(photo, Image.Image):
        return photo
    if isinstance(photo, np.ndarray):
        if photo.dtype != np.uint8 or photo.ndim != 3 or photo.shape[2] != 3:
            raise PhotoError(
                f"an array must be uint8 RGB of shape (height, width, 3), not {photo.dtype} of shape {photo.shape}"
            )
        return Image.fromarray(photo)
    if isinstance(photo, str | os.PathLike):
        return _open_stream(files.enter_context(open(photo, "rb")))
    return _open_stream(io.BytesIO(photo) if isinstance(photo, bytes | bytearray | memoryview) else photo)


def read_pipe(pipe: BinaryIO) -> bytes:
    """Read a stream to its end, but stop once it is too long to be loaded."""
    data = io.BytesIO()
    while data.tell() <= MAX_BYTES and (chunk := pipe.read(1 << 20)):
        data.write(chunk)
    return data.getvalue()


def _open_stream(file: BinaryIO) -> Image.Image:
    length = file.seek(0, os.SEEK_END)
    if length == 0:
        raise PhotoError.of("file_empty")
    if length > MAX_BYTES:
        raise PhotoError.of("file_too_large", limit=MAX_BYTES // 10**6)
    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if head.startswith(b"\xff\xd8\xff"):
        return WholeJpeg(file.read())
    if _is_heic(head):
        return _open_heic(file)
    if head[12:16] == b"CgBI":
        raise PhotoError.of("photo_cgbi")
    image = Image.open(file, formats=_FORMATS)
    if image.format == "WEBP" and _LARGE_PIXELS < image.width * image.height <= MAX_PIXELS:
        from seesay.photo.webp import decode_once

        file.seek(0)
        return decode_once(image, file.read())
    return image


def _is_heic(head: bytes) -> bool:
    # AVIF shares HEIC's container and may share its main brand.
    return head[4:8] == b"ftyp" and head[8:12] in _HEIC_BRANDS and b"avif" not in head


def starts_like_a_photo(path: str) -> bool:
    """Whether a file has the signature of a format that we read, whatever its name."""
    try:
        with open(path, "rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        return False
    return _is_heic(head) or _SIGNATURE.match(head) is not None


def _open_heic(file: BinaryIO) -> Image.Image:
    try:
        import pillow_heif
    except ImportError as error:
        raise PhotoError.of("photo_needs_heic", remedy=install_hint("heic")) from error
    # The plugin turns the photo upright and resets its EXIF orientation, so it is not turned twice.
    pillow_heif.register_heif_opener()
    return Image.open(file, formats=("HEIF",))


def _skip_an_empty_frame(image: Image.Image) -> None:
    """An animation that fades in begins with one colour."""
    if image.format != "TIFF" and getattr(image, "is_animated", False) and image.getcolors(1):
        image.seek(min(getattr(image, "n_frames", 1) // 2, _LATEST_FRAME))
        image.load()


def _turn(image: Image.Image) -> Image.Transpose | None:
    # ImageOps.exif_transpose would also rewrite the EXIF block, which fails on some cameras' blocks.
    try:
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, ValueError, struct.error):  # Broken metadata is no reason to lose the photo.
        return None


def _upright_rgb(image: Image.Image, turn: Image.Transpose | None, least: int) -> Image.Image:
    """Turning and converting each make a copy, so a large photo that needs either is reduced first."""
    factor = min(image.size) // max(least, _LEAST_REDUCED_SIDE)
    copied = turn is not None or image.mode != "RGB" or image.has_transparency_data
    if copied and factor > 1 and image.width * image.height > _LARGE_PIXELS:
        image = reduce_by_strips(image, factor)
    return to_rgb(image if turn is None else image.transpose(turn))
