"""Putting a named model in the user's data folder: whole and tried, or not at all."""

import math
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from seesay.bundle import Bundle, open_bundle, read_manifest, sha256_of
from seesay.bundle.names import models_folder
from seesay.bundle.stamps import write_stamps
from seesay.errors import BundleError, SeesayError
from seesay.files import replacing
from seesay.get.blueprint import BLUEPRINT_FILE, BLUEPRINTS, RUNS, Blueprint, HubFile
from seesay.get.building import build, check_known_outputs
from seesay.get.download import download, url_of
from seesay.records import read_json, to_record

Tell = Callable[[str], None]


def get_model(name: str, weights: Path | None, tell: Tell) -> Bundle:
    """`weights` is the user's copy of the hub's file. A model that is there, sound and current is left alone."""
    source, target = BLUEPRINTS / name, models_folder() / name
    if not (source / BLUEPRINT_FILE).is_file():
        raise SeesayError(f"this copy of seesay has no blueprint of {name}; install seesay again")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(target.with_name(f".{name}.lock"), timeout=0):
            # It holds the download, which outlives a failure to build, so that the next try need not fetch it again.
            work = target.with_name(f".{name}.download")
            if _is_current(target, source):
                tell(f"{name} is already here, and sound")
            else:
                _install(source, target, work, weights, tell)
            shutil.rmtree(work, ignore_errors=True)
    except Timeout:
        raise SeesayError(f"another seesay is getting {name} just now") from None
    return open_bundle(target)


def _is_current(target: Path, source: Path) -> bool:
    try:
        manifest = open_bundle(target, thorough=True).manifest
    except BundleError:
        return False
    wanted, graphs = read_manifest(source), _read_blueprint(source).weights
    if manifest != replace(wanted, sha256=wanted.sha256 | {name: manifest.sha256.get(name, "") for name in graphs}):
        return False
    write_stamps(target, manifest.sha256)
    return True


def _install(source: Path, target: Path, work: Path, weights: Path | None, tell: Tell) -> None:
    blueprint, run = _read_blueprint(source), RUNS / source.name
    for name, digest in blueprint.run_files.items():
        if not (run / name).is_file() or sha256_of(run / name) != digest:
            raise SeesayError(f"{run / name} is missing or damaged; install seesay again")
    if weights:
        _check_room(target.parent, blueprint.bundle_bytes)
        tell(f"checking {weights}; the model will take {_megabytes(blueprint.bundle_bytes)}")
        _check_given(weights, blueprint.hub)
    else:
        weights = _fetch(blueprint, work, tell)
    with replacing(target) as folder:
        folder.mkdir()
        tell("building the model")
        bundle = build(blueprint, source, run, weights, folder)
        tell("trying it on a known photo")
        check_known_outputs(bundle, source)
        write_stamps(folder, bundle.manifest.sha256)
        if target.exists():
            # Moved aside in one step, since a kill could leave half of a folder that was being deleted.
            shutil.rmtree(work / "old", ignore_errors=True)
            work.mkdir(exist_ok=True)
            target.rename(work / "old")


def _fetch(blueprint: Blueprint, work: Path, tell: Tell) -> Path:
    hub, path = blueprint.hub, work / blueprint.hub.name
    if path.is_file() and sha256_of(path) == hub.sha256:
        _check_room(work.parent, blueprint.bundle_bytes)
        return path
    # The hub's client can't go on from what a kill left.
    shutil.rmtree(work, ignore_errors=True)
    tell(
        f"downloading {_megabytes(hub.size_bytes)} from {url_of(hub)}; "
        f"the model will take {_megabytes(blueprint.bundle_bytes)}"
    )
    _check_room(work.parent, hub.size_bytes + blueprint.bundle_bytes)
    download(hub, work, tell)
    if sha256_of(path) != hub.sha256:
        shutil.rmtree(work)
        raise SeesayError("the download does not match its SHA-256 checksum, and was deleted; run the command again")
    return path


def _check_given(weights: Path, hub: HubFile) -> None:
    if not weights.is_file():
        raise SeesayError(f"{weights}: no such file; --from takes a copy of {url_of(hub)}")
    if (size := weights.stat().st_size) != hub.size_bytes:
        raise SeesayError(f"{weights} is not {url_of(hub)}: it has {size} bytes, not {hub.size_bytes}")
    if sha256_of(weights) != hub.sha256:
        raise SeesayError(f"{weights} is not {url_of(hub)}: it does not match the SHA-256 checksum")


def _check_room(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise SeesayError(
            f"there is no room in {folder}: {_megabytes(needed)} are needed and {_megabytes(free)} free. "
            "SEESAY_MODELS names another folder"
        )


def _read_blueprint(source: Path) -> Blueprint:
    return to_record(Blueprint, read_json(source / BLUEPRINT_FILE))


def _megabytes(size: int) -> str:
    return f"{math.ceil(size / 1e6)} MB"
