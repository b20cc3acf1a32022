"""The picture on the clipboard, such as a screenshot."""

import os

from PIL import Image, ImageGrab, UnidentifiedImageError

from seesay.errors import PhotoError, first_line
from seesay.photo.limits import our_limits


def paste() -> Image.Image | str:
    """On Windows, a file that was copied gives its path."""
    try:
        with our_limits:
            copied = ImageGrab.grabclipboard()
    except NotImplementedError as error:
        tool = "wl-clipboard" if os.environ.get("WAYLAND_DISPLAY") else "xclip"
        raise PhotoError.of("clipboard_needs_tool", tool=tool) from error
    except UnidentifiedImageError:  # xclip may give copied text, whatever was asked for.
        copied = None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise PhotoError.of("clipboard_unreadable", cause=first_line(error)) from error
    if not copied:
        raise PhotoError.of("clipboard_empty")
    return copied[0] if isinstance(copied, list) else copied
