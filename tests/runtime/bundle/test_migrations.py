import json
import shutil
from pathlib import Path

import pytest

from seesay import Captioner
from seesay.bundle import open_bundle, sha256_of
from seesay.bundle.manifest import FORMAT_VERSION
from seesay.wording.phrases import PHRASES

RELEASED = Path(__file__).parents[2] / "released"


@pytest.mark.parametrize(("folder", "version"), [("format-1", 1), ("format-3", 2)])
def test_an_upgraded_copy_says_what_the_original_says(folder, version, photos, tmp_path):
    original = open_bundle(RELEASED / folder / "bundle")
    original.copy_to(tmp_path / "copy")
    copy = open_bundle(tmp_path / "copy")
    old, new = (Captioner(bundle).caption(photos["cat"], read="never") for bundle in (original, copy))
    assert (new.text, new.confidence) == (old.text, old.confidence)
    assert (original.manifest.format_version, copy.manifest.format_version) == (version, FORMAT_VERSION)
    assert not (copy.folder / "rules.json").exists()


def test_the_rules_that_a_bundle_of_format_2_holds_give_way_to_the_releases(photos, tmp_path):
    folder = shutil.copytree(RELEASED / "format-3" / "bundle", tmp_path / "bundle")
    rules, manifest = (json.loads((folder / name).read_bytes()) for name in ("rules.json", "manifest.json"))
    rules["phrases"]["en"]["dark"] = "An old phrase."
    (folder / "rules.json").write_text(json.dumps(rules))
    manifest["sha256"]["rules.json"] = sha256_of(folder / "rules.json")
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert Captioner.load(folder).caption(photos["cat"].point(lambda _: 0), read="never").text == PHRASES["en"]["dark"]
