"""Named, typed recipes: every setting of a run. Imports no torch, so that `--help` is quick."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, get_args

from seesay.errors import SeesayError
from seesay.languages import LANGUAGES
from seesay.readers.scene.search import SearchOptions
from seesay.readers.things.catalogue import Role
from seesay.records import to_record

_COUNTS = (
    "new_word_count",
    "embedded_sentences",
    "turned_photos",
    "hidden_size",
    "layers",
    "heads",
    "min_word_count",
    "epochs",
    "batch_size",
    "val_photos",
)
_AT_LEAST_ZERO = (
    *("image_size", "grid", "weight_decay", "patience", "kept_word_count"),
    *("language_model_epochs", "fine_tune_epochs", "self_critical_epochs"),
    *("sentence_memory", "thing_sentences", "invention_penalty", "grounding_weight", "unfamiliar_rate"),
)
_RATES = ("learning_rate", "encoder_learning_rate", "self_critical_learning_rate", "sample_temperature")
_SHARES = (
    *("dropout", "feature_dropout", "patch_dropout", "label_smoothing", "beta2"),
    *("anchor_share", "imitation_share", "unsure_share", "close_up_share"),
    *("present_from", "withhold_below", "turn_above"),
)
# Far past any use. Beyond them, the system kills a run for its memory before it can say why.
_MOST = {"hidden_size": 4096, "layers": 32, "image_size": 2048, "grid": 64, "samples": 1000, "batch_size": 1_000_000}
_ROLES = get_args(Role)
_PARTS = {"file_weight": "FILE", "sure_from": "ROLE", "likely_from": "ROLE"}
_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SURE_FROM = {"object": 0.7, "contents": 0.8, "medicine": 0.95}
_LIKELY_FROM = {"object": 0.35, "contents": 0.5, "medicine": 0.95}
# What a run takes from the one that it starts from.
INHERITED = (
    *("encoder", "encoder_weights", "grid", "min_word_count", "language_model_epochs"),
    *("injection", "cell", "layers", "hidden_size", "heads", "reduce_features", "normalize_features"),
    *("teacher", "things", "sentence_memory"),
)


@dataclass(frozen=True)
class Recipe:
    """Change a setting with `--set KEY=VALUE`, or `--set KEY.LANG=VALUE` where it has one value for each language.

    A run that lacks a setting takes the default given here, so a new setting's default must change nothing.
    """

    name: str

    encoder: str = "facebook/dinov2-small"  # A timm model, or a hub name or folder: see docs/training.md.
    image_size: int = 168  # The input's side in pixels. 0 is the encoder's own, and setting `encoder` implies it.
    grid: int = 6  # The side of the pooled grid of patches. 0 gives only the whole photo's vector.
    jpeg_quality: int = 75  # Of a pass through JPEG that gives all photos the same traces. 0 turns it off.

    hidden_size: int = 384  # The width of the recurrent layers.
    layers: int = 2  # How many are stacked.
    heads: int = 6  # Attention heads.

    min_word_count: int = 5  # Rarer words are never said. Lower it for a small data set.
    brief_below: dict[str, int] = field(default_factory=lambda: {"zh": 7})  # Shorter captions don't teach length.
    photo_balance: dict[str, float] = field(default_factory=lambda: {"en": 0.4})  # Each of n captions weighs n ** -it.

    epochs: int = 5  # Passes over the captions, of every kind together.
    batch_size: int = 128  # Captions in a step, all of one language and about one length.
    learning_rate: float = 2e-3  # AdamW's. Gradients are clipped at a norm of 1.
    weight_decay: float = 0.1  # On matrices only. With 0, AdamW is Adam.
    dropout: float = 0.2  # Within the decoder.
    feature_dropout: float = 0.2  # On the values of the photo's features.
    patch_dropout: float = 0.33  # On whole patches, in `attention`.
    label_smoothing: float = 0.1  # The share of each target that is spread over all words.
    seed: int = 0  # Decides the first weights, the order of batches, dropout and samples.
    val_photos: int = 400  # The most photos of each validation file to caption after an epoch, and to calibrate on.

    beam: int = 3  # The search's width, in validation and in the bundle. 1 is greedy.
    max_words: int = 30  # The longest sentence that is learned or said.
    length_penalty: dict[str, float] = field(default_factory=lambda: {"en": 0.5, "zh": 1.3})  # Higher says more.

    injection: Literal["attention", "init", "pre", "par", "merge"] = "attention"  # How the photo enters the decoder.
    cell: Literal["gru", "lstm"] = "gru"  # The kind of recurrent layer.
    reduce_features: bool = False  # Project the features to `hidden_size` first.
    normalize_features: bool = False  # A layer norm on the features. `attention` always has one.
    language_model_epochs: int = 0  # Epochs of a language model that gives the first embeddings.

    encoder_weights: str = ""  # A file of the encoder's weights, in place of the hub's.
    fine_tune_epochs: int = 0  # The encoder learns too in this many last epochs.
    encoder_learning_rate: float = 2e-5  # Its rate in them.

    schedule: Literal["linear", "constant"] = "linear"  # `linear` climbs for 5% of the steps, then falls to 0.
    beta2: float = 0.98  # The decay of Adam's second moment.
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"  # `auto` is mixed precision on a GPU only.

    start_from: str = ""  # A run's folder or a shipped run's name, whose design, words and weights are taken over.
    file_weight: dict[str, float] = field(default_factory=dict)  # Scales a file's loss: file_weight.coco/a.json=2.

    self_critical_epochs: int = 0  # In this many last epochs, the decoder learns from its own sentences' CIDEr.
    self_critical_learning_rate: float = 2e-4  # Its rate in them.
    samples: int = 5  # The sentences drawn for each photo there.
    sample_temperature: float = 0.6  # Lower keeps them nearer to what the search would say.

    patience: int = 0  # Stop once this many epochs in a row have not beaten the best validation CIDEr. 0 never stops.
    jpeg_size: int = 0  # The side of the JPEG pass. 0 is 224, or `image_size` if that is larger.

    teacher: str = ""  # A SigLIP model. A linear student learns to give its embedding from `encoder`'s features.
    teacher_share: float = 1.0  # It encodes the close-ups, and this first share of each file's photos.
    decoder_from: str = ""  # As `start_from`, but only the decoder is taken, and fitted to this recipe's encoder.
    taught_by: str = ""  # A run whose sentences are added for the close-ups.
    new_word_count: int = 1  # With `start_from`, words of new files that are seen this often join the vocabulary.
    unfamiliar_rate: float = 0.0  # With `start_from`, the rate climbs to this as the parent's CIDEr falls to 0.
    kept_word_count: int = 0  # The parent's words that the files use less often than this are dropped, for speed.
    anchor_share: float = 0.0  # The last weights are averaged with this share of those before self-critical training.
    imitation_share: float = 0.0  # Of self-critical steps, these learn `--sentences` and `taught_by`'s word by word.
    unsure_share: float = 0.2  # Calibration hedges this share of the validation photos for low confidence.

    sentence_memory: int = 0  # The centroids of `--sentences` that the model keeps, to liken a close-up to.
    embedded_sentences: int = 5  # The most of an unseen photo's sentences to embed. Each takes a CPU 0.2 seconds.
    close_up_share: float = 0.03  # This share of the validation photos is described as a close-up, not as a scene.
    things: str = ""  # `builtin`, or a file like docs/things.md's. With it, a model names, grounds and turns upright.
    thing_sentences: int = 10  # The sentences to make up about each thing, so that the decoder can say it. At most 10.
    turned_photos: int = 10_000  # The most photos to encode again, turned, to learn which way is up.
    invention_penalty: float = 0.0  # What a self-critical sample pays, in CIDEr, for a thing that no caption names.

    # These go into the bundle as they are. A ROLE with no value of its own takes that of `object`.
    sure_from: dict[str, float] = field(default_factory=_SURE_FROM.copy)  # The probability to name a thing outright.
    likely_from: dict[str, float] = field(default_factory=_LIKELY_FROM.copy)  # The one to name it with a hedge.
    present_from: float = 0.4  # The presence that a close-up's sentence needs for each other thing that it names.
    grounded_from: dict[str, float] = field(default_factory=lambda: {"en": 0.4})  # A less grounded scene is hedged.
    withhold_below: float = 0.015  # A scene's sentence that is less grounded than this is not said.
    grounding_weight: float = 0.1  # How much grounding counts beside likelihood, in choosing among beams.
    turn_above: float = 0.6  # The probability from which a photo is stood upright.

    def __post_init__(self) -> None:
        attends = self.injection == "attention"
        late_epochs = (self.fine_tune_epochs, self.self_critical_epochs)
        rules = [(getattr(self, name) >= 1, f"{name} must be 1 or more") for name in _COUNTS]
        rules += [(getattr(self, name) >= 0, f"{name} must be 0 or more") for name in _AT_LEAST_ZERO]
        rules += [(getattr(self, name) > 0, f"{name} must be above 0") for name in _RATES]
        rules += [(0 <= getattr(self, name) < 1, f"{name} must be at least 0 and below 1") for name in _SHARES]
        rules += [(getattr(self, name) <= most, f"{name} must be at most {most}") for name, most in _MOST.items()]
        rules += [
            (
                not attends or self.hidden_size % max(self.heads, 1) == 0,
                f"hidden_size must be a multiple of heads ({self.heads})",
            ),
            (not attends or self.grid >= 1, "attention needs a grid of 1 or more"),
            (0 <= self.jpeg_quality <= 100, "jpeg_quality must be from 0 to 100"),
            (0 <= self.jpeg_size <= 4096, "jpeg_size must be from 0 to 4096"),
            (
                not self.patience or not any(0 < n < self.epochs for n in late_epochs),
                "patience could stop the run before its fine-tuning or self-critical epochs; use start_from",
            ),
            (all(0 <= power <= 1 for power in self.photo_balance.values()), "photo_balance must be from 0 to 1"),
            (all(weight > 0 for weight in self.file_weight.values()), "file_weight must be above 0"),
            ({*self.sure_from, *self.likely_from} <= set(_ROLES), f"the roles are {', '.join(_ROLES)}"),
            (
                not self.fine_tune_epochs or not (self.teacher or self.things),
                "a student's or a things model's encoder stays frozen",
            ),
            (not (self.start_from and self.decoder_from), "set start_from or decoder_from, not both"),
            (0 < self.teacher_share <= 1, "teacher_share must be above 0 and at most 1"),
            (self.samples >= 2, "samples must be 2 or more"),
            (0 <= self.seed < 2**32, "seed must be from 0 to 4294967295"),
            (
                {*self.brief_below, *self.photo_balance, *self.length_penalty, *self.grounded_from} <= LANGUAGES.keys(),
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

    def fine_tunes(self, epoch: int) -> bool:
        """Whether the encoder learns in this epoch, counted from 1."""
        return epoch > self.epochs - self.fine_tune_epochs

    def is_self_critical(self, epoch: int) -> bool:
        return epoch > self.epochs - self.self_critical_epochs

    @property
    def sampled_photos(self) -> int:
        """The photos in a self-critical step, whose samples fill a batch."""
        return max(1, self.batch_size // self.samples)


# What the papers share: one feature vector, plain Adam on plain cross-entropy, and greedy search.
_PAPER = Recipe(
    "paper",
    encoder="inception_v3.tv_in1k",
    image_size=0,
    grid=0,
    jpeg_quality=0,
    injection="pre",
    brief_below={},
    photo_balance={},
    learning_rate=1e-3,
    schedule="constant",
    beta2=0.999,
    weight_decay=0.0,
    dropout=0.0,
    feature_dropout=0.0,
    patch_dropout=0.0,
    label_smoothing=0.0,
    beam=1,
    length_penalty={},
)
INJECTION_DESIGNS = [
    replace(
        _PAPER,
        name=f"{name}-{layers}{'-fc' if reduce else ''}",
        injection=injection,  # type: ignore[arg-type]
        layers=layers,
        reduce_features=reduce,
        hidden_size=128,
        epochs=50,
    )
    for injection, name in [("init", "init-inject"), ("pre", "pre-inject"), ("par", "par-inject"), ("merge", "merge")]
    for layers in (1, 3)
    for reduce in (False, True)
]
_NIC = replace(_PAPER, name="nic", cell="lstm", layers=1, hidden_size=512, reduce_features=True, dropout=0.5, epochs=10)
_V2_LSTM = replace(_NIC, name="v2-lstm", encoder="inception_resnet_v2.tf_in1k")
_CHINESE = replace(_V2_LSTM, name="chinese", cell="gru", layers=2, language_model_epochs=2)
# The papers' encoder and cell, with the default's attention.
_INCEPTION = Recipe(
    "inception",
    encoder=_PAPER.encoder,
    image_size=0,
    grid=4,
    jpeg_size=224,
    reduce_features=True,
    min_word_count=7,
    epochs=10,
)
_FEW_PHOTOS = Recipe("few-photos", hidden_size=192, layers=1, min_word_count=1, epochs=30, batch_size=8)
_BEST = Recipe(
    "best",
    encoder="google/siglip-base-patch16-224",
    image_size=224,
    # SigLIP sees that the training scenes were compressed, and without the pass takes a clean one for a close-up.
    jpeg_quality=80,
    epochs=10,
    batch_size=256,
    self_critical_epochs=3,
    self_critical_learning_rate=2.5e-4,
    anchor_share=0.15,
    beam=5,
    length_penalty={"en": 1.3, "zh": 1.3},
    grounding_weight=0.03,
    things="builtin",
    sentence_memory=2048,
    invention_penalty=0.4,
    unsure_share=0.04,
    # On validation photos, the guesses from here to 0.35 were mostly right, and those below were nearly all wrong.
    likely_from=_LIKELY_FROM | {"object": 0.3},
)
_STUDENT = replace(
    _BEST,
    name="student",
    encoder="facebook/dinov2-small",
    image_size=126,
    jpeg_quality=0,
    teacher=_BEST.encoder,
    min_word_count=8,
    sentence_memory=0,
    grounded_from={"en": 0.65},
    turn_above=0.5,
    # It takes most packets for the few that it was shown, so it names the packet and not what is inside.
    sure_from={"object": 0.75, "contents": 0.98, "medicine": 0.99},
    likely_from={"object": 0.25, "contents": 0.98, "medicine": 0.99},
)

RECIPES = {
    recipe.name: recipe
    for recipe in [
        Recipe("default"),
        _FEW_PHOTOS,
        _BEST,
        _STUDENT,
        _INCEPTION,
        *INJECTION_DESIGNS,
        _CHINESE,
        _NIC,
        _V2_LSTM,
    ]
}


def summarize(recipe: Recipe) -> str:
    """One line that tells a recipe from the others."""
    parts = [recipe.encoder.rpartition("/")[2].partition(".")[0]]
    parts += [f"reduced to {recipe.hidden_size}"] if recipe.reduce_features else []
    parts += [f"{recipe.layers}-layer {recipe.cell.upper()}"]
    parts += ["pretrained embeddings"] if recipe.language_model_epochs else []
    return ", ".join([*parts, f"{recipe.epochs} epochs"])


def get_recipe(name: str, overrides: Iterable[str] = ()) -> Recipe:
    """Return a named recipe with overrides such as `epochs=3` and `length_penalty.zh=1.2`."""
    if name not in RECIPES:
        raise SeesayError(f"there is no recipe {name!r}; the recipes are: {', '.join(RECIPES)}")
    return with_settings(RECIPES[name], overrides)


def with_settings(recipe: Recipe, overrides: Iterable[str]) -> Recipe:
    settings = asdict(recipe)
    name = settings.pop("name")
    changed = set()
    for override in overrides:
        path, equals, text = override.partition("=")
        key, _, part = path.partition(".")
        if not equals or key not in settings or bool(part) != isinstance(settings[key], dict):
            forms = (_form(key, value) for key, value in settings.items())
            raise SeesayError(f"cannot set {override!r}: write KEY=VALUE, where KEY is one of {', '.join(forms)}")
        try:
            value = _parse(text, Recipe.__annotations__[key])
        except ValueError as error:
            raise SeesayError(f"cannot set {override!r}: it takes {error}") from error
        settings[key] = {**settings[key], part: value} if part else value
        changed.add(key)
    if settings["start_from"] and (fixed := changed.intersection(INHERITED)):
        raise SeesayError(f"cannot set {min(fixed)}: it comes from the run that start_from names")
    if ("encoder" in changed or ("start_from" in changed and settings["start_from"])) and "image_size" not in changed:
        settings["image_size"] = 0  # Another encoder or run brings its own size.
    try:
        return to_record(Recipe, {"name": name, **settings})
    except ValueError as error:
        raise SeesayError(f"bad setting: {error}") from error


def _form(key: str, value: object) -> str:
    if not isinstance(value, dict):
        return key
    return f"{key}.{_PARTS.get(key, 'LANG')}"


def _parse(text: str, kind: Any) -> str | float:
    """A ValueError says what the setting takes."""
    if kind is str:
        return text
    choices = _SWITCHES if kind is bool else {word: word for word in get_args(kind) if isinstance(word, str)}
    if choices:
        if text.lower() not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return choices[text.lower()]
    try:
        number = float(text)
    except ValueError:
        raise ValueError("a number, such as 3 or 0.5") from None
    return int(number) if number.is_integer() else number
