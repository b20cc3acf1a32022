"""The photos that an export is calibrated, verified and scored on."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from seesay.errors import PhotoError, SeesayError, check_language
from seesay.photo.folders import photos_in
from seesay.photo.pixels import Preprocessing, load_pixels
from seesay.readers.scene.search import Floats
from seesay_train.data.annotations import CaptionSet, read_annotations

# The command line shows what is logged under the training package's name.
log = logging.getLogger("seesay_train.export")

BUILT_IN_PHOTOS = Path(__file__).parent / "photos"
PROBES = 16
FEWEST_TO_CALIBRATE = 16
MOST_TO_CALIBRATE = 100
MOST_TO_SCORE = 500


@dataclass(frozen=True)
class Samples:
    """The encoder's inputs, and captions to score. No probe is calibrated on, and too few for that means none."""

    probes: list[Floats]
    calibration: list[Floats]
    references: list[CaptionSet]


def read_references(data: Sequence[Path], folders: Sequence[Path], languages: Collection[str]) -> list[CaptionSet]:
    """Each file's captions in the model's languages."""
    references = []
    for file in data:
        sets = read_annotations(file, folders, "val")
        spoken = [found for found in sets if found.lang in languages] or sets
        check_language(spoken[0].lang, languages)
        references += [found.only(set(_shuffled(found.captions)[:MOST_TO_SCORE])) for found in spoken]
    return references


def choose_samples(references: list[CaptionSet], folders: Sequence[Path], preprocessing: Preprocessing) -> Samples:
    """Draw on the references' photos, or else on the folders', or else on the few that come with the package."""
    photos = {photo for found in references for photo in found.captions}
    photos = photos or photos_of(folders or [BUILT_IN_PHOTOS])
    pixels, errors = some_pixels(photos, preprocessing, PROBES + MOST_TO_CALIBRATE)
    if not references:  # Scoring names those of the references.
        for error in errors:
            log.warning("%s", error)
    rest = pixels[PROBES:]
    return Samples(pixels[:PROBES], rest if len(rest) >= FEWEST_TO_CALIBRATE else [], references)


def photos_of(folders: Sequence[Path]) -> set[Path]:
    return {Path(photo) for folder in folders for photo in photos_in(str(folder))}


def some_pixels(
    photos: Collection[Path], preprocessing: Preprocessing, most: int
) -> tuple[list[Floats], list[PhotoError]]:
    """Of the same photos each time, and why any on the way were passed over."""
    errors: list[PhotoError] = []
    pixels = list(islice(_readable(_shuffled(photos), preprocessing, errors), most))
    if not pixels:
        raise SeesayError(f"none of the photos can be read; the first: {errors[0]}")
    return pixels, errors


def _shuffled(photos: Collection[Path]) -> list[Path]:
    """The same order each time, but not that of the names, which often follows the subject."""
    return Random(0).sample(sorted(photos), len(photos))


def _readable(photos: Sequence[Path], preprocessing: Preprocessing, errors: list[PhotoError]) -> Iterator[Floats]:
    for photo in photos:
        try:
            yield load_pixels(photo, preprocessing)
        except PhotoError as error:
            errors.append(error)
