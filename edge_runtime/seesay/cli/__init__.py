"""The `seesay` command. Results go to stdout; progress and errors go to stderr."""

import argparse
import sys
from collections.abc import Sequence

from seesay import SeesayError, __version__
from seesay.cli import ask, average, bench, caption, data, evaluate, export, get, info, live, read, serve, train
from seesay.cli.output import complain, discard, prepare_streams
from seesay.cli.usage import language_asked, parser_for

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Return 0, or 1 if anything failed. Wrong usage exits with 2."""
    prepare_streams()
    arguments = _parser(language_asked(argv)).parse_args(argv)
    try:
        status: int = arguments.run(arguments)
        return status
    except SeesayError as error:
        _fail(error, arguments)
    except BrokenPipeError:  # As with `| head`.
        discard(sys.stdout)
    except OSError as error:
        _fail(SeesayError.from_system(error).about(error.filename), arguments)
    except ImportError as error:
        _fail(SeesayError.from_import(error), arguments)
    except MemoryError:
        _fail(SeesayError.of("no_memory"), arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 1


def _fail(error: SeesayError, arguments: argparse.Namespace) -> None:
    """Someone who asked for speech may have no terminal to read."""
    lang = getattr(arguments, "lang", None)
    complain(error.text(lang))
    if getattr(arguments, "speak", False) and not arguments.wav:
        from seesay.cli.speaking import Narrator

        Narrator(lang or "en", arguments.rate, None).say(error.text(lang))


def _parser(lang: str | None = None) -> argparse.ArgumentParser:
    parser = parser_for(lang)(prog="seesay", description="Say what is in a photo, offline.")
    parser.add_argument("--version", action="version", version=f"seesay {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary, define in [
        ("caption", "describe photos", caption.define),
        ("read", "read the print, barcodes and QR codes in photos", read.define),
        ("ask", "answer one question about photos, such as a date or a total", ask.define),
        ("live", "say what a camera sees, at the press of a key or a button", live.define),
        ("serve", "answer screen readers and other programs over a local chat API", serve.define),
        ("bench", "measure a model's speed and memory on this device", bench.define),
        ("get", "download and build the best model", get.define),
        ("info", "describe a model", info.define),
        ("data", "show what training would read from a caption file", data.define),
        ("train", "train a model on captioned photos", train.define),
        ("average", "make one run from the mean of several runs' weights", average.define),
        ("eval", "score a run or a bundle", evaluate.define),
        ("export", "turn a run into a bundle", export.define),
    ]:
        # An abbreviated flag would stop working as soon as a new flag began the same way.
        define(commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False))
    return parser
