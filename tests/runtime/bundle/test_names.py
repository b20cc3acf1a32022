import shutil

import pytest

from seesay import BundleError, Captioner
from seesay.bundle import DEFAULT_BUNDLE, open_bundle


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SEESAY_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.mark.parametrize(("name", "command"), [("best", "seesay get best"), ("inception", "seesay export inception")])
def test_a_missing_model_names_its_command(models, name, command):
    with pytest.raises(BundleError, match=command):
        Captioner.load(name)
    assert not models.exists()


@pytest.mark.parametrize("name", ["default", "best"])
def test_an_existing_folder_wins_over_a_name(tiny_bundle, tmp_path, models, name):
    shutil.copytree(tiny_bundle, models / "best")
    assert open_bundle(name).folder == {"default": DEFAULT_BUNDLE, "best": models / "best"}[name]
    shutil.copytree(tiny_bundle, tmp_path / name)
    assert open_bundle(name).folder.resolve() == tmp_path / name
    assert open_bundle().folder == DEFAULT_BUNDLE


def test_the_environment_sets_only_the_command_lines_default(seesay, tiny_bundle, monkeypatch):
    monkeypatch.setenv("SEESAY_MODEL", str(tiny_bundle))
    assert seesay("info", "--json").records[0]["path"] == str(tiny_bundle)
    assert seesay("info", "--json", "--model", "default").records[0]["path"] == str(DEFAULT_BUNDLE)
    assert open_bundle().folder == DEFAULT_BUNDLE
    monkeypatch.setenv("SEESAY_MODEL", "best")
    assert "seesay get best" in seesay("caption", "photo.jpg").err[0]


def test_a_named_model_is_exported_to_where_its_name_leads(seesay, tiny_bundle, models, monkeypatch):
    def export(source, out, *arguments, **options):
        return open_bundle(shutil.copytree(tiny_bundle, out))

    monkeypatch.setattr("seesay_export.bundles.export_bundle", export)
    assert seesay("export", "best").status == 0
    assert open_bundle("best").folder == models / "best"
    for arguments in (["default"], ["best", "--format", "tflite"]):
        with pytest.raises(SystemExit, match="2"):
            seesay("export", *arguments)
