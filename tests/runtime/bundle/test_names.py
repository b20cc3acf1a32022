import shutil

import pytest

from seesay import BundleError, Captioner
from seesay.bundle import DEFAULT_BUNDLE, open_bundle


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SEESAY_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.mark.parametrize(("name", "command"), [("fast", "seesay get fast"), ("inception", "seesay export inception")])
def test_a_missing_model_names_its_command(models, name, command):
    with pytest.raises(BundleError, match=command):
        Captioner.load(name)
    assert not models.exists()


@pytest.mark.parametrize("name", ["default", "best", "fast"])
def test_an_existing_folder_wins_over_a_name(tiny_bundle, tmp_path, models, name):
    # An earlier release's `seesay get best` may have left a folder there.
    for got in ("best", "fast"):
        shutil.copytree(tiny_bundle, models / got)
    assert open_bundle(name).folder == (models / name if name == "fast" else DEFAULT_BUNDLE)
    shutil.copytree(tiny_bundle, tmp_path / name)
    assert open_bundle(name).folder.resolve() == tmp_path / name
    assert open_bundle().folder == DEFAULT_BUNDLE


@pytest.mark.parametrize("name", ["default", "best"])
def test_getting_a_built_in_model_says_so_and_succeeds(seesay, models, name):
    outcome = seesay("get", name)
    assert (outcome.status, "built in" in outcome.out[0], models.exists()) == (0, True, False)


def test_the_environment_sets_only_the_command_lines_default(seesay, tiny_bundle, monkeypatch):
    monkeypatch.setenv("SEESAY_MODEL", str(tiny_bundle))
    assert seesay("info", "--json").records[0]["path"] == str(tiny_bundle)
    assert seesay("info", "--json", "--model", "default").records[0]["path"] == str(DEFAULT_BUNDLE)
    assert open_bundle().folder == DEFAULT_BUNDLE
    monkeypatch.setenv("SEESAY_MODEL", "fast")
    assert "seesay get fast" in seesay("caption", "photo.jpg").err[0]


def test_a_named_model_is_exported_to_where_its_name_leads(seesay, tiny_bundle, models, monkeypatch):
    def export(source, out, *arguments, **options):
        return open_bundle(shutil.copytree(tiny_bundle, out))

    monkeypatch.setattr("seesay_export.bundles.export_bundle", export)
    assert seesay("export", "fast").status == 0
    assert open_bundle("fast").folder == models / "fast"
    for arguments in (["best"], ["fast", "--format", "tflite"]):
        with pytest.raises(SystemExit, match="2"):
            seesay("export", *arguments)
