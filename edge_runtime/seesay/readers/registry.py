"""The readers, in the order that they run. docs/development.md says how to add one."""

from collections.abc import Iterator
from pkgutil import resolve_name

from seesay.readers.base import Context, Reader
from seesay.readers.findings import Findings
from seesay.readers.memory import Memory

# Each is named after its field of Findings. One with no such field gives a word, which becomes a remark.
READERS = {
    "quality": "seesay.readers.quality:QualityReader",
    "scene": "seesay.readers.scene.reader:SceneReader",
    "things": "seesay.readers.things.reader:ThingsReader",
    "colour": "seesay.readers.colour:ColourReader",
    "light": "seesay.readers.light:LightReader",
    "sheet": "seesay.readers.sheet:SheetReader",
    "print": "seesay.readers.print.reader:PrintReader",
    "display": "seesay.readers.display.reader:DisplayReader",
    "codes": "seesay.readers.codes:CodeReader",
}


class Readers:
    def __init__(self, threads: int | None) -> None:
        self._readers: dict[str, Reader] = {name: resolve_name(kind)(threads) for name, kind in READERS.items()}
        self._memory = Memory()

    def run(self, context: Context) -> Iterator[Findings]:
        """Fill `context.findings`. Yield them once each reader has given its first, and again at each better one."""
        wanted = {
            name: self._memory.read(name, reader, context) if context.request.uses_memory else reader.read(context)
            for name, reader in self._readers.items()
            if reader.is_wanted(context.request)
        }
        for name, steps in wanted.items():
            context.findings = context.findings.with_found(name, next(steps))
        yield context.findings
        for name, steps in wanted.items():
            for found in steps:
                context.findings = context.findings.with_found(name, found)
                yield context.findings
