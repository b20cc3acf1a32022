"""The errors that seesay raises on purpose. Each message is one line, fit to show a user."""

from collections.abc import Collection


class SeesayError(Exception):
    """Something that the user can put right."""


class PhotoError(SeesayError):
    """A photo is absent, unreadable or past a size limit."""


class BundleError(SeesayError):
    """A bundle is absent, incomplete, damaged or too new."""


class LanguageError(SeesayError, ValueError):
    """The model was not trained on the language asked for."""


def check_language(lang: str, spoken: Collection[str]) -> None:
    if lang not in spoken:
        raise LanguageError(f"this model does not speak {lang!r}; it speaks {' and '.join(spoken)}")


def install_hint(extra: str) -> str:
    """Say how to get an extra. seesay is not on PyPI, so the command names the source folder."""
    return f'install the extra seesay[{extra}]: pip install ".[{extra}]" in seesay\'s source folder'


def first_line(error: BaseException) -> str:
    """The cause that another library gave, cut to fit inside a one-line message."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
