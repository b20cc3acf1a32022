"""The errors that seesay raises on purpose. Each message is one line, fit to show a user."""

import errno
from collections.abc import Collection
from typing import Self

from seesay.messages import Message, messages
from seesay.platforms import why_unavailable
from seesay.rules import read_rules


class SeesayError(Exception):
    """Something that the user can put right. A plain string is English, and other languages tell only its kind."""

    _UNTRANSLATED = "untranslated"

    def __init__(self, message: Message | str) -> None:
        super().__init__(str(message))
        self.message = message if isinstance(message, Message) else Message(self._UNTRANSLATED, cause=message)

    @classmethod
    def of(cls, key: str, /, **values: object) -> Self:
        """The error of that key in rules/messages.LANG.json."""
        return cls(Message(key, **values))

    @classmethod
    def from_system(cls, error: OSError) -> Self:
        key = f"system_{errno.errorcode.get(error.errno or 0)}"
        return cls.of(key if key in messages("en", "errors") else "system", cause=first_line(error), code=error.errno)

    @classmethod
    def from_import(cls, error: ImportError) -> Self:
        """For a library that Windows can't load. Any other error is raised again, since Ctrl-C may lie behind it."""
        if not str(error).startswith("DLL load failed"):
            raise error
        return cls.of("needs_visual_cpp", package=error.name or "DLL")

    def text(self, lang: str | None) -> str:
        """The message in `lang`, or in English if seesay has no such language."""
        return self.message.text(lang if lang and lang in read_rules("languages") else "en")

    def about(self, name: object) -> Self:
        """The same error, after the name of its file if it has one."""
        return type(self)(self.message if name is None else Message("about", name=name, cause=self.message))


class PhotoError(SeesayError):
    """A photo is absent, unreadable or past a size limit."""

    _UNTRANSLATED = "untranslated_photo"


class BundleError(SeesayError):
    """A bundle is absent, incomplete, damaged or too new."""

    _UNTRANSLATED = "untranslated_bundle"

    @classmethod
    def damaged(cls, folder: object, cause: str) -> Self:
        return cls.of("bundle_damaged", folder=folder, cause=cause)

    @classmethod
    def incomplete(cls, folder: object, name: str) -> Self:
        return cls.of("bundle_incomplete", folder=folder, file=name)


class LanguageError(SeesayError, ValueError):
    """The model was not trained on the language asked for."""


def check_language(lang: str, spoken: Collection[str]) -> None:
    if lang not in spoken:
        raise LanguageError.of("language_not_spoken", lang=lang, spoken=list(spoken))


def install_hint(extra: str) -> Message:
    """Say how to get an extra. seesay is not on PyPI, so the command names the source folder."""
    return why_unavailable(extra) or Message("install_extra", extra=extra)


def first_line(error: BaseException) -> str:
    """The cause that another library gave, cut to fit inside a one-line message."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
