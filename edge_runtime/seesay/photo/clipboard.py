"""The picture on the clipboard, such as a screenshot."""

import os
import subprocess
import sys

from PIL import Image, ImageGrab, UnidentifiedImageError

from seesay.errors import PhotoError, first_line
from seesay.photo.limits import our_limits

# Without the test, AppleScript would make a path of any copied text.
_COPIED_FILE = "if (clipboard info for «class furl») is not {} then POSIX path of (the clipboard as «class furl»)"


def paste() -> Image.Image | str:
    """On Windows and macOS, a file that was copied gives its path."""
    try:
        with our_limits:
            copied = _copied_in_finder() or ImageGrab.grabclipboard()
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


def _copied_in_finder() -> list[str]:
    """The clipboard's picture is then only the file's icon."""
    on_mac = sys.platform == "darwin"
    answer = subprocess.run(["osascript", "-e", _COPIED_FILE], capture_output=True).stdout if on_mac else b""
    return [os.fsdecode(path)] if (path := answer.removesuffix(b"\n")) else []
