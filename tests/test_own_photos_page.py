import re
import shlex
from pathlib import Path

import pytest
import skimage.data
from PIL import Image

from tiny import CAPTIONS

PAGE = Path(__file__).parents[1] / "docs" / "own-photos.md"


@pytest.mark.network
def test_forty_photos_and_a_spreadsheet_become_a_bundle(seesay, photos, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("photos").mkdir()
    rows, expected = [], {}
    for number in range(43):
        name = list(photos)[number % 3]
        photo, file = photos[name], f"IMG_{number:04}.JPG"
        photo.crop((2 * number, number, photo.width - number, photo.height - number)).save(Path("photos", file))
        rows.append(f"{file};{CAPTIONS['en'][name]}\r\n")
        expected[file] = CAPTIONS["en"][name]
    for sheet, part in [("captions.csv", rows[:40]), ("test.csv", rows[40:])]:
        Path(sheet).write_text("My photos;\r\nFile;Caption\r\n" + "".join(part), encoding="utf-8-sig", newline="")

    commands = "".join(re.findall(r"```sh\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)).splitlines()
    train, export, caption, check = (seesay(*shlex.split(command)[1:]) for command in commands)
    assert [outcome.status for outcome in (train, export, caption, check)] == [0] * 4
    assert [line.endswith(expected[re.search(r"IMG_\d+\.JPG", line)[0]]) for line in caption.out] == [True] * 43
    assert "BLEU-4: 1.000" in check.out
    assert Path("check.html").is_file()

    for name in ("astronaut", "coins"):
        Image.fromarray(getattr(skimage.data, name)()).save(f"{name}.png")
    strangers = seesay("caption", "astronaut.png", "coins.png", "--model", "my-bundle", "--json").records
    assert [(record["status"], record["reason"]) for record in strangers] == [("unusable", "unknown")] * 2
