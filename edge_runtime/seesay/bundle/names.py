"""Models by name: one is in the wheel, and a command makes each of the others in the user's data folder."""

import os
from pathlib import Path

from seesay.errors import BundleError

MODELS = Path(__file__).parents[1] / "models"
DEFAULT_NAME = "best"
DEFAULT_BUNDLE = MODELS / DEFAULT_NAME
# "default" means the model that is used when none is named.
BUILT_IN_NAMES = (DEFAULT_NAME, "default")
MADE_BY = {
    "fast": "seesay get fast",
    "inception": "seesay export inception --images FOLDER_OF_PHOTOS",
}


def models_folder() -> Path:
    if chosen := os.environ.get("SEESAY_MODELS"):
        return Path(chosen)
    # Imported late, since the default model's start is timed in milliseconds.
    from platformdirs import user_data_path

    return user_data_path("seesay", appauthor=False) / "models"


def find_bundle(model: str | os.PathLike[str] | None) -> Path:
    """The folder of a path or a name. An existing folder wins over a name, and `None` is the default model."""
    if model is None:
        return DEFAULT_BUNDLE
    if not isinstance(model, str) or os.path.isdir(model):
        return Path(model)
    if model not in MADE_BY:
        return DEFAULT_BUNDLE if model in BUILT_IN_NAMES else Path(model)
    if not (folder := models_folder() / model).is_dir():
        raise BundleError.of("model_absent", model=model, command=MADE_BY[model])
    return folder
