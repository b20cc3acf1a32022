"""Look in a built APK for what would stop it from installing or launching, with no device to try it on."""

import argparse
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile, ZipInfo

_PAGE = 16384
_PERMISSIONS = {"android.permission.CAMERA", "android.permission.VIBRATE"}
# The framework's jar lacks Java's own classes. Android has these packages, but nothing that makes lambdas.
_JAVA = re.compile(r"java/(io|lang(?!/invoke/)|math|net|nio|security|sql|text|time|util)/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apk", type=Path)
    parser.add_argument("framework", type=Path, help="a jar of the oldest Android that the app runs on")
    arguments = parser.parse_args()
    with ZipFile(arguments.framework) as jar:
        framework = {name.removesuffix(".class") for name in jar.namelist()}
    with ZipFile(arguments.apk) as apk, tempfile.TemporaryDirectory() as scratch:
        listing = _output("dexdump", "-d", apk.extract("classes.dex", scratch))
        manifest = _output("aapt2", "dump", "xmltree", "--file", "AndroidManifest.xml", arguments.apk)
        libraries = {name: apk.read(name) for name in apk.namelist() if name.endswith(".so")}
        faults = [
            *storage_faults(apk),
            *library_faults(libraries, listing),
            *code_faults(listing, framework),
            *manifest_faults(manifest, listing),
        ]
    if subprocess.run(["apksigner", "verify", arguments.apk]).returncode:
        faults.append("its signature does not verify")
    if faults:
        sys.exit("\n".join(f"{arguments.apk}: {fault}" for fault in faults))
    print(f"{arguments.apk}: signed, aligned, and whole, with {len(_classes(listing))} classes")


def storage_faults(apk: ZipFile) -> Iterator[str]:
    """What is mapped into memory must be uncompressed and aligned."""
    for entry in apk.infolist():
        if entry.filename.startswith(("assets/", "lib/", "resources.arsc")):
            alignment = _PAGE if entry.filename.endswith(".so") else 4
            if entry.compress_type != ZIP_STORED:
                yield f"{entry.filename} is compressed"
            elif _data_offset(apk, entry) % alignment:
                yield f"{entry.filename} is not aligned to {alignment} bytes"
    for name in {"assets/bundle/manifest.json", "org/seesay/core/rules/languages.json"}.difference(apk.namelist()):
        yield f"{name} is missing"


def library_faults(libraries: dict[str, bytes], listing: str) -> Iterator[str]:
    if not any(name.startswith("lib/arm64-v8a/") for name in libraries):
        yield "it has no arm64 library"
    natives = [
        "Java_" + f"{owner}/{method}".replace("_", "_1").replace("/", "_")
        for owner, method in re.findall(r"\(in L(\S+);\)\n +name +: '(\w+)'\n.*\n.*NATIVE", listing)
    ]
    for name, library in libraries.items():
        if "64" in name and min(_segment_alignments(library)) < _PAGE:
            yield f"{name} has a segment that is not aligned to 16 KB"
        yield from (f"{name} lacks {symbol}" for symbol in natives if symbol.encode() not in library)


def code_faults(listing: str, framework: set[str]) -> Iterator[str]:
    code = re.sub(r'const-string.*?// string@|value +: ".*?"\n', "", listing, flags=re.DOTALL)
    if re.search(r"invoke-(custom|polymorphic)", code):
        yield "a lambda or a joining of strings is not desugared"
    used = set(re.findall(r"L([a-z]\w*/[\w/$-]+);", code))
    for name in sorted(used - _classes(listing) - framework):
        if not _JAVA.match(name):
            yield f"the class {name} is neither in the dex nor in the framework"


def manifest_faults(manifest: str, listing: str) -> Iterator[str]:
    def names(elements: str) -> list[str]:
        return re.findall(rf'E: (?:{elements}) .*\n(?: +A: .*\n)*? +A: \S*:name\(\w+\)="([^"]+)"', manifest)

    if "android.intent.category.LAUNCHER" not in names("category"):
        yield "it has no activity to launch"
    for name in names("application|activity"):
        if name.replace(".", "/") not in _classes(listing):
            yield f"the manifest names {name}, which is not in the dex"
    yield from (f"it asks for {name}" for name in set(names("uses-permission")) - _PERMISSIONS)


def _classes(listing: str) -> set[str]:
    return set(re.findall(r"Class descriptor +: 'L(\S+);'", listing))


def _data_offset(apk: ZipFile, entry: ZipInfo) -> int:
    """Past the local header, whose padding the zip's directory does not record."""
    assert apk.fp
    apk.fp.seek(entry.header_offset + 26)
    return entry.header_offset + 30 + int(sum(struct.unpack("<HH", apk.fp.read(4))))


def _segment_alignments(elf: bytes) -> list[int]:
    """Of the loaded segments of a 64-bit library."""
    table, size, count = struct.unpack_from("<32xQ14xHH", elf)
    segments = [struct.unpack_from("<I44xQ", elf, table + number * size) for number in range(count)]
    return [alignment for kind, alignment in segments if kind == 1]


def _output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True, errors="replace")


if __name__ == "__main__":
    main()
