"""Wrong usage, told in the language that was asked for."""

import argparse
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from seesay.cli.options import add_language
from seesay.cli.output import complain
from seesay.messages import messages

_WRONG_USAGE = 2


def parser_for(lang: str | None) -> type[argparse.ArgumentParser]:
    """A language's `usage` has patterns of argparse's messages, and their translations. The first to fit is told."""
    translations = messages(lang or "en", "usage")

    class Translating(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            for pattern, translation in translations.items():
                if match := re.match(pattern, message, re.DOTALL):
                    complain(translation.format(*match.groups()))
                    self.exit(_WRONG_USAGE)
            super().error(message)

    return Translating


def language_asked(argv: Sequence[str] | None) -> str | None:
    """Found before the rest is parsed, since the rest may be wrong."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    add_language(parser)
    with suppress(argparse.ArgumentError):
        lang: str | None = parser.parse_known_args(argv)[0].lang
        return lang
    return None
