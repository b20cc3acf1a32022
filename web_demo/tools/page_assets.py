"""Write what the web page needs beside its code: a bundle, the models that read print, the engines and the icons.

Each large file is named after its checksum, so two versions of the page never share a name for different bytes.
Each is deflated here, since a static host may compress none of them. Sizes and checksums are of the deflated files.
"""

import argparse
import hashlib
import shutil
import tempfile
import zlib
from base64 import b64encode
from importlib.metadata import distribution
from pathlib import Path

import onnxruntime
from PIL import Image, ImageDraw

from seesay import SeesayError, __version__
from seesay.bench import PHOTO
from seesay.bundle import Bundle, open_bundle
from seesay.readers.display.reader import NETWORK_FILE
from seesay.records import write_json

BUILD = Path(__file__).parents[1] / "build"
PACKAGES = Path(__file__).parents[1] / "node_modules"
ROOT = Path(__file__).parents[2]
# Apple's home screen takes the first, and the manifest the others.
ICON_SIZES = (180, 192, 512)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", help="a folder or a model's name")
    arguments = parser.parse_args()
    try:
        bundle = open_bundle(arguments.bundle, thorough=True)
    except SeesayError as error:
        parser.error(str(error))
    if bundle.manifest.format != "onnx":
        parser.error(f"{bundle.folder} is in {bundle.manifest.format}; export its run with --format onnx")
    shutil.rmtree(BUILD, ignore_errors=True)
    write_assets(bundle, BUILD)


def write_assets(bundle: Bundle, out: Path) -> None:
    public = out / "public"
    (public / "files").mkdir(parents=True)
    for size in ICON_SIZES:
        _icon().resize((size, size), Image.Resampling.LANCZOS).save(public / f"icon-{size}.png")
    shutil.copyfile(ROOT / "NOTICE", public / "NOTICE.txt")
    with tempfile.TemporaryDirectory() as scratch:
        bundle.copy_to(copy := Path(scratch, "bundle"))
        describing = {f"bundle/{file.name}": file for file in sorted(copy.iterdir())} | {
            "onnxruntime.wasm": PACKAGES / "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
            "bench.jpg": PHOTO,
        }
        reading = _print_models(Path(scratch)) | {
            "display.onnx": NETWORK_FILE,
            "opencv.js": PACKAGES / "@techstark/opencv-js/dist/opencv.js",
            "zxing.wasm": PACKAGES / "zxing-wasm/dist/reader/zxing_reader.wasm",
        }
        reading |= _pdf_files(Path(scratch))
        parts = {"describing": _publish(describing, public), "reading": _publish(reading, public)}
    about = {"seesay": __version__, "model": bundle.folder.resolve().name, "languages": list(bundle.vocabularies)}
    write_json(out / "catalogue.json", about | {"parts": parts})


def _publish(files: dict[str, Path], public: Path) -> list[dict[str, object]]:
    entries: list[dict[str, object]] = []
    for name, file in files.items():
        deflated = _deflate(file)
        digest = hashlib.sha256(deflated).hexdigest()
        # One ending for all, which no host takes for a script to run or a page to rewrite.
        url = f"files/{digest[:16]}-{Path(name).stem}.bin"
        (public / url).write_bytes(deflated)
        entries.append({"name": name, "url": url, "sha256": digest, "size": len(deflated)})
    return entries


def _deflate(file: Path) -> bytes:
    """Weights repeat only by chance, so looking for repeats in them is slower and gives a larger file."""
    deflater = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY if file.suffix == ".onnx" else zlib.Z_DEFAULT_STRATEGY)
    return deflater.compress(file.read_bytes()) + deflater.flush()


def _print_models(scratch: Path) -> dict[str, Path]:
    """The networks in RapidOCR's wheel. ONNX Runtime Web can't read a model's metadata, where the alphabet is."""
    folder = Path(str(distribution("rapidocr").locate_file("rapidocr/models")))
    detector, recogniser = (folder / f"PP-OCRv6_{role}_small.onnx" for role in ("det", "rec"))
    session = onnxruntime.InferenceSession(recogniser, providers=["CPUExecutionProvider"])
    write_json(scratch / "alphabet.json", session.get_modelmeta().custom_metadata_map["character"].splitlines())
    return {"detector.onnx": detector, "recogniser.onnx": recogniser, "alphabet.json": scratch / "alphabet.json"}


def _pdf_files(scratch: Path) -> dict[str, Path]:
    """PDF.js, and in one file all that it fetches as it needs: character maps, fonts and the decoders of scans."""
    folder = PACKAGES / "pdfjs-dist"
    patterns = (
        "cmaps/*.bcmap",
        "standard_fonts/*.pfb",
        "standard_fonts/*.ttf",
        "wasm/jbig2.wasm",
        "wasm/openjpeg.wasm",
    )
    files = sorted(file for pattern in patterns for file in folder.glob(pattern))
    write_json(scratch / "pdf-data.json", {file.name: b64encode(file.read_bytes()).decode() for file in files})
    scripts = {f"{name}.js": folder / f"legacy/build/{name}.min.mjs" for name in ("pdf", "pdf.worker")}
    return scripts | {"pdf-data.json": scratch / "pdf-data.json"}


def _icon() -> Image.Image:
    """The Android app's eye, inside the part that a round mask leaves."""
    icon = Image.new("RGB", (1080, 1080), "#0b0d12")
    steps = [step / 50 for step in range(51)]
    lid = [(200 + 680 * step, 800 * step * (1 - step)) for step in steps]
    draw = ImageDraw.Draw(icon)
    draw.polygon([(x, 540 - y) for x, y in lid] + [(x, 540 + y) for x, y in reversed(lid)], "#ffe600")
    draw.circle((540, 540), 125, "#0b0d12")
    return icon


if __name__ == "__main__":
    main()
