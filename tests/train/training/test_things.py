import numpy as np
import pytest
import torch
from PIL import Image

from seesay import Captioner
from seesay.bundle import open_bundle
from seesay.cli import main
from seesay.model import Model
from seesay.photo.loading import load_square
from seesay.photo.pixels import load_pixels
from seesay_train.data.examples import Example
from seesay_train.data.mentions import Mentions
from seesay_train.data.text import to_tokens
from seesay_train.data.texts import TextEmbedder
from seesay_train.model.encoders import load_teacher
from seesay_train.runs import Run
from seesay_train.training.head_fitting import turn
from tiny import CAPTIONS, THINGS


def test_it_still_describes_the_scenes_that_it_saw(grounded_bundle, photos):
    captioner = Captioner.load(grounded_bundle)
    results = {name: captioner.caption(photo, read="never") for name, photo in photos.items()}
    assert {name: result.text for name, result in results.items()} == CAPTIONS["en"]
    assert all(result.things and result.turned == 0 for result in results.values())


def test_it_learns_words_from_sentences_alone(grounded_run):
    run = Run.load(grounded_run)
    assert "sextant" in run.vocabularies["en"].words
    assert ("sentences.txt", "en", 0, 3) in [(d.file[-13:], d.lang, d.photos, d.captions) for d in run.record.data]
    embeddings = TextEmbedder(run.record.recipe, torch.device("cpu")).groups([["A coil of rope lies on the deck."]])
    assert (
        run.vocabularies["en"].sentence(run.n_best_many(embeddings, "en")[0][0].tokens) not in CAPTIONS["en"].values()
    )


def test_presence_follows_what_the_captions_name_and_their_kinds(grounded_bundle, photos):
    bundle = open_bundle(grounded_bundle)
    presence = Model(bundle).encode(load_square(photos["cat"], 56)).outputs["presence"]
    assert [thing.name["en"] for thing, p in zip(bundle.catalogue.things, presence, strict=True) if p > 0.5] == [
        "animal",
        "cat",
    ]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_photo_is_described_upright(grounded_bundle, photos, degrees):
    result = Captioner.load(grounded_bundle).caption(photos["coffee"].rotate(degrees, expand=True), read="never")
    assert (result.turned, result.caption) == (degrees, CAPTIONS["en"]["coffee"])


def test_an_invention_is_a_subject_that_enough_captions_leave_out(grounded_run, tmp_path):
    run = Run.load(grounded_run)

    def tokens(text):
        return tuple(to_tokens(text.split(), run.vocabularies["en"]))

    examples = [Example(tmp_path / name, "en", (1, *tokens("a cat")), 1) for name in ["once", *["often"] * 5]]
    mentions = Mentions(examples, run.vocabularies, run.things.catalogue)
    assert mentions.inventions(tmp_path / "often", tokens("an animal on a table"), "en") == 0
    assert mentions.inventions(tmp_path / "often", tokens("a cat and a cup and a rocket"), "en") == 2
    assert mentions.inventions(tmp_path / "once", tokens("a cup"), "en") < 0.1


def test_a_longer_list_is_exported_without_training(seesay, grounded_run, grounded_bundle, photos, tmp_path):
    header, *rows = THINGS.splitlines()
    (tmp_path / "more.csv").write_text("\n".join([header, "a kettle,水壶,,", *rows]), encoding="utf-8")
    out = tmp_path / "bundle"
    assert (
        seesay("export", grounded_run, "--precision", "fp32", "--things", tmp_path / "more.csv", "--out", out).status
        == 0
    )
    assert open_bundle(out).catalogue.things[0].said == {"en": "a kettle", "zh": "水壶"}
    before, after = (
        Model(open_bundle(b)).encode(load_square(photos["cat"], 56)).outputs for b in (grounded_bundle, out)
    )
    assert after["presence"][1:] == pytest.approx(before["presence"], abs=1e-4)
    assert after["things"][1:] / after["things"][1:].sum() == pytest.approx(before["things"], abs=1e-3)


def test_a_runs_names_stand_in_for_the_text_towers(grounded_run):
    run = Run.load(grounded_run)
    embedder, things = TextEmbedder(run.record.recipe, torch.device("cpu")), run.things.entries[::-1]
    embedded = embedder.names(things)
    embedder.groups = None
    assert embedder.names(things, run).numpy() == pytest.approx(embedded.numpy(), abs=2e-3)


def test_sentences_need_an_encoder_with_a_text_tower(seesay, train_arguments, unpaired, tmp_path):
    outcome = seesay(*train_arguments, "--sentences", unpaired / "sentences.txt", "--out", tmp_path / "run")
    assert outcome.status == 1
    assert "need SigLIP as the encoder or the teacher" in outcome.err[-1]


@pytest.fixture(scope="module")
def student_run(tmp_path_factory, unpaired, grounded_arguments, grounded_run, tiny_run, encoder_folder):
    out = tmp_path_factory.mktemp("runs") / "student"
    settings = [f"encoder={encoder_folder}", f"teacher={unpaired / 'siglip'}", f"taught_by={grounded_run}"]
    settings += [f"decoder_from={tiny_run}", f"image_size={Run.load(tiny_run).record.recipe.image_size}", "epochs=2"]
    settings += ["self_critical_epochs=2", "imitation_share=0.5", "thing_sentences=0", "turned_photos=8"]
    assert main([str(part) for part in ["train", "student", *grounded_arguments, *settings, "--out", out]]) == 0
    return out


@torch.no_grad()
def test_a_student_gives_its_teachers_embedding_of_each_photo(student_run, photos):
    run = Run.load(student_run)

    def features(encoder):
        pixels = [load_pixels(photo, encoder.preprocessing) for photo in photos.values()]
        return encoder.network(torch.from_numpy(np.concatenate(pixels)))

    projector = run.decoder.projector
    theirs = projector.centred(features(load_teacher(run.record.recipe))[:, 0])
    ours = projector.centred(projector.embed(features(run.load_encoder())))
    assert (ours @ theirs.T).argmax(dim=1).tolist() == list(range(len(photos)))


def test_a_student_keeps_its_parents_scenes_and_exports_with_no_teacher(seesay, student_run, photos, tmp_path):
    assert ("teacher", "zh") in [(d.file, d.lang) for d in Run.load(student_run).record.data]
    assert seesay("export", student_run, "--precision", "fp32", "--out", tmp_path / "bundle").status == 0
    result = Captioner.load(tmp_path / "bundle").caption(photos["cat"], read="never")
    assert result.caption == CAPTIONS["en"]["cat"]
    assert result.things


def test_adapting_a_student_keeps_its_things_and_fine_tuning_says_that_it_drops_them(
    seesay, data, student_run, tmp_path
):
    command = ["train", "default", "--train", data / "train.en.json", "--val", data / "val.en.json", "--images", data]
    command += ["--set", f"start_from={student_run}", "epochs=1"]
    assert seesay(*command, "--out", tmp_path / "adapted").status == 0
    assert Run.load(tmp_path / "adapted").things.entries == Run.load(student_run).things.entries
    outcome = seesay(*command, "fine_tune_epochs=1", "--out", tmp_path / "tuned")
    assert outcome.status == 0
    assert any("scenes only" in line for line in outcome.err)
    assert Run.load(tmp_path / "tuned").things is None


def test_training_turns_a_photo_the_way_that_the_runtime_turns_it_back(photos):
    square = load_square(photos["rocket"], 16)
    pixels = torch.tensor(np.asarray(square)).permute(2, 0, 1).expand(4, -1, -1, -1)
    for quarters, turned in enumerate(turn(pixels, torch.arange(4))):
        assert Image.fromarray(turned.permute(1, 2, 0).numpy()).rotate(-90 * quarters).tobytes() == square.tobytes()


@pytest.mark.parametrize("design", [[], ["reduce_features=true", "grid=1", "kept_word_count=1"]])
def test_a_decoder_moves_to_another_encoder_in_int8_and_keeps_what_it_knew(
    seesay, data, unpaired, tiny_run, tmp_path, design
):
    files = ["--train", data / "train.en.json", "--val", data / "val.en.json", "--images", data]
    settings = [
        f"decoder_from={tiny_run}",
        f"encoder={unpaired / 'siglip'}",
        "epochs=1",
        "learning_rate=1e-9",
        "grid=2",
        *design,
    ]
    assert seesay("train", "default", *files, "--int8", "--set", *settings, "--out", tmp_path / "run").status == 0
    moved, parent = Run.load(tmp_path / "run").record, Run.load(tiny_run).record
    assert moved.encoder != parent.encoder
    assert moved.best.validation[0].cider == parent.best.validation[0].cider > 1
