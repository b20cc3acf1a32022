"""Opening a bundle: nothing in it is used until all of it has been checked."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from seesay.bundle.manifest import FORMAT_VERSION, MANIFEST_FILE, LanguageSpec, Manifest
from seesay.bundle.migrations import upgrade
from seesay.bundle.names import DEFAULT_BUNDLE, DEFAULT_NAME, find_bundle
from seesay.bundle.stamps import unchanged
from seesay.errors import BundleError, check_language, first_line
from seesay.files import replacing
from seesay.languages import language_of
from seesay.messages import Message
from seesay.readers.scene.calibration import Centroids
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.readers.things.catalogue import Catalogue
from seesay.records import read_json, read_versioned, to_record, write_json

__all__ = ["DEFAULT_BUNDLE", "DEFAULT_NAME", "Bundle", "open_bundle", "read_manifest", "sha256_of"]


@dataclass(frozen=True)
class Bundle:
    """`deferred` has the SHA-256 of the files that are still to be checked, before the encoder is loaded."""

    folder: Path
    manifest: Manifest
    vocabularies: dict[str, Vocabulary]
    centroids: Centroids | None = None
    catalogue: Catalogue | None = None
    deferred: dict[str, str] = field(default_factory=dict)

    @property
    def size_bytes(self) -> int:
        return sum((self.folder / name).stat().st_size for name in [MANIFEST_FILE, *self.manifest.sha256])

    def language(self, lang: str | None = None) -> str:
        """Check that the model speaks `lang`. `None` is English, or the model's only language."""
        if lang is None:
            return "en" if "en" in self.vocabularies else next(iter(self.vocabularies))
        check_language(language_of(lang), self.vocabularies)
        return language_of(lang)

    def check_deferred(self) -> None:
        with _reading(self.folder):
            _check_files(self.folder, self.deferred)

    def copy_to(self, out: Path) -> None:
        """Write a copy in the current format. Ports read only that one."""
        with replacing(out) as folder:
            for name in self.manifest.sha256:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.folder / name, folder / name)
            write_json(folder / MANIFEST_FILE, replace(self.manifest, format_version=FORMAT_VERSION))


def open_bundle(
    path: str | os.PathLike[str] | None = None, thorough: bool = False, defer_encoder: bool = False
) -> Bundle:
    """Check and open a bundle by its folder or its name. `thorough` also hashes the files that `seesay get` did.

    The encoder is nearly all of a bundle, so a caller that may never use it can have it checked only if it is.
    """
    folder = find_bundle(path)
    with _reading(folder):
        manifest = read_manifest(folder)
        trusted = set() if thorough else unchanged(folder, manifest.sha256)
        unchecked = {name: digest for name, digest in manifest.sha256.items() if name not in trusted}
        put_off = [name for name in unchecked if defer_encoder and name.partition("/")[0] == manifest.encode.file]
        deferred = {name: unchecked.pop(name) for name in put_off}
        _check_files(folder, unchecked)
        vocabularies = {lang: _read_vocabulary(folder, lang, spec) for lang, spec in manifest.languages.items()}
        centroids, catalogue = _read_centroids(folder, manifest), _read_catalogue(folder, manifest)
    return Bundle(folder, manifest, vocabularies, centroids, catalogue, deferred)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_manifest(folder: Path) -> Manifest:
    if not folder.is_dir():
        raise BundleError.of("bundle_absent", folder=folder, file=MANIFEST_FILE)
    if not (folder / MANIFEST_FILE).is_file():
        raise BundleError.incomplete(folder, MANIFEST_FILE)
    return to_record(Manifest, upgrade(read_versioned(folder / MANIFEST_FILE, "bundle", FORMAT_VERSION, BundleError)))


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BundleError.from_system(error).about(Message("bundle_unreadable", folder=folder)) from error
    except (ValueError, RecursionError) as error:
        raise BundleError.damaged(folder, f"{MANIFEST_FILE}: {first_line(error)}") from error


def _check_files(folder: Path, sha256: Mapping[str, str]) -> None:
    # Checksums are a fifth of a cold start on a CPU with no instructions for them.
    with ThreadPoolExecutor() as pool:
        list(pool.map(partial(_check_file, folder), sha256, sha256.values()))


def _check_file(folder: Path, name: str, digest: str) -> None:
    if Path(name).anchor or ".." in Path(name).parts:
        raise ValueError(f"it names {name}, which is outside the bundle")
    if not (folder / name).is_file():
        raise BundleError.incomplete(folder, name)
    if sha256_of(folder / name) != digest:
        raise BundleError.damaged(folder, f"{name} does not match its SHA-256 checksum")


def _read_centroids(folder: Path, manifest: Manifest) -> Centroids | None:
    if not (calibration := manifest.calibration):
        return None
    return Centroids(calibration, (folder / calibration.file).read_bytes(), manifest.encode.outputs[0].shape[-1])


def _read_catalogue(folder: Path, manifest: Manifest) -> Catalogue | None:
    if not manifest.things:
        return None
    try:
        catalogue = Catalogue.from_json(read_json(folder / manifest.things.file))
    except ValueError as error:
        raise BundleError.damaged(folder, f"{manifest.things.file}: {first_line(error)}") from error
    widths = {tensor.shape[-1] for tensor in manifest.encode.outputs if tensor.name in ("things", "presence")}
    named = all(manifest.languages.keys() <= thing.name.keys() & thing.said.keys() for thing in catalogue.things)
    if widths != {len(catalogue)} or not named:
        raise ValueError(f"{manifest.things.file} does not fit {manifest.encode.file} and the bundle's languages")
    return catalogue


def _read_vocabulary(folder: Path, lang: str, spec: LanguageSpec) -> Vocabulary:
    vocabulary = Vocabulary(lang, read_json(folder / spec.vocabulary), spec.special_tokens)
    if spec.step.outputs[0].shape[1:] != (len(vocabulary),):
        raise ValueError(f"{spec.vocabulary} does not fit {spec.step.file}")
    return vocabulary
