"""Named, typed recipes: every setting of a run. Imports no torch, so that `--help` is quick."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

from seesay.errors import SeesayError
from seesay.languages import LANGUAGES
from seesay.records import to_record
from seesay.search import SearchOptions

_COUNTS = (
    "image_size",
    "grid",
    "hidden_size",
    "layers",
    "heads",
    "min_word_count",
    "epochs",
    "batch_size",
    "val_photos",
)
_SHARES = ("dropout", "feature_dropout", "patch_dropout", "label_smoothing")


@dataclass(frozen=True)
class Recipe:
    """docs/training.md says what each setting does."""

    name: str

    encoder: str = "facebook/dinov2-small"
    image_size: int = 168
    grid: int = 6
    jpeg_quality: int = 75

    hidden_size: int = 384
    layers: int = 2
    heads: int = 6

    min_word_count: int = 5
    brief_below: dict[str, int] = field(default_factory=lambda: {"zh": 7})
    photo_balance: dict[str, float] = field(default_factory=lambda: {"en": 0.4})

    epochs: int = 5
    batch_size: int = 128
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    dropout: float = 0.2
    feature_dropout: float = 0.2
    patch_dropout: float = 0.33
    label_smoothing: float = 0.1
    seed: int = 0
    val_photos: int = 400

    beam: int = 3
    max_words: int = 30
    length_penalty: dict[str, float] = field(default_factory=lambda: {"en": 0.5, "zh": 1.3})

    def __post_init__(self) -> None:
        rules = [(getattr(self, name) >= 1, f"{name} must be 1 or more") for name in _COUNTS]
        rules += [(0 <= getattr(self, name) < 1, f"{name} must be at least 0 and below 1") for name in _SHARES]
        rules += [
            (self.hidden_size % max(self.heads, 1) == 0, f"hidden_size must be a multiple of heads ({self.heads})"),
            (0 <= self.jpeg_quality <= 100, "jpeg_quality must be from 0 to 100"),
            (all(0 <= power <= 1 for power in self.photo_balance.values()), "photo_balance must be from 0 to 1"),
            (self.learning_rate > 0, "learning_rate must be above 0"),
            (self.weight_decay >= 0, "weight_decay must be 0 or more"),
            (0 <= self.seed < 2**32, "seed must be from 0 to 4294967295"),
            (
                {*self.brief_below, *self.photo_balance, *self.length_penalty} <= LANGUAGES.keys(),
                "the languages are en and zh",
            ),
        ]
        for holds, complaint in rules:
            if not holds:
                raise ValueError(complaint)
        for lang in LANGUAGES:
            self.search(lang)

    def search(self, lang: str) -> SearchOptions:
        return SearchOptions(self.beam, self.max_words, self.length_penalty.get(lang, 1.0))


RECIPES = {recipe.name: recipe for recipe in [Recipe("default")]}


def get_recipe(name: str, overrides: Iterable[str] = ()) -> Recipe:
    """Return a named recipe with overrides such as `epochs=3` and `length_penalty.zh=1.2`."""
    if name not in RECIPES:
        raise SeesayError(f"there is no recipe {name!r}; the recipes are: {', '.join(RECIPES)}")
    settings = asdict(RECIPES[name])
    del settings["name"]
    for override in overrides:
        path, equals, text = override.partition("=")
        key, _, lang = path.partition(".")
        if not equals or key not in settings or bool(lang) != isinstance(settings[key], dict):
            forms = (f"{key}.LANG" if isinstance(value, dict) else key for key, value in settings.items())
            raise SeesayError(f"cannot set {override!r}: write KEY=VALUE, where KEY is one of {', '.join(forms)}")
        value = text if isinstance(settings[key], str) else _number(override, text)
        settings[key] = {**settings[key], lang: value} if lang else value
    try:
        return to_record(Recipe, {"name": name, **settings})
    except ValueError as error:
        raise SeesayError(f"bad setting: {error}") from error


def _number(override: str, text: str) -> float:
    try:
        number = float(text)
    except ValueError as error:
        raise SeesayError(f"cannot set {override!r}: it takes a number, such as 3 or 0.5") from error
    return int(number) if number.is_integer() else number
