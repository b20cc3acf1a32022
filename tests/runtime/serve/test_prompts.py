import pytest

from seesay.serve.prompts import cut, language_in, wants_description
from seesay.wording.phrases import PHRASES


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [
        ("", True),
        ("Describe this image", True),
        ("Write alt text, with any words shown.", True),
        ("Describe the picture for a blind person, with its colours, any prices and dates, and all of its text.", True),
        ("请简洁地描述这张图片，但要尽可能详细。如果有文字，请原样给出。", True),
        ("Beschreibe dieses Bild kurz, aber mit so vielen Einzelheiten wie möglich, und gib jedes Wort wieder.", True),
        ("when? " * 200, True),
        ("Describe the colour", False),
        ("What does it say?", False),
        ("Hello, I found this at the back of my fridge and I would like to know when it expires, thank you", False),
        ("Describe this and tell me if it is safe to eat", False),
        ("保质期到什么时候", False),
    ],
)
def test_what_a_prompt_wants(prompt, wanted):
    assert wants_description(prompt) is wanted


@pytest.mark.parametrize(
    ("texts", "lang"),
    [
        (["does the label say 花生"], "en"),
        (["这个 PDF 写了什么"], "zh"),
        (["Describe it in Chinese"], "zh"),
        (["请用英文描述"], "en"),
        (["", "?", "描述", "describe"], "zh"),
        ([""], None),
    ],
)
def test_a_prompts_language(texts, lang):
    assert language_in(texts) == lang


@pytest.mark.parametrize(
    ("text", "limit", "kept"),
    [
        ("A cup. It says: total 1 250.50; cash", 6, "A cup."),
        ("A cup. It says: 15 mg (unclear)", 5, "A cup."),
        ("It says: one two three", 3, "It says: one"),
        ("It says: Take 15 mg. Twice daily (unclear); Acme", 6, "It says: Take 15 mg. (unclear)"),
        ("It says: Acme; Take 15 mg (unclear)", 6, "It says: Acme;"),
    ],
)
def test_a_cut_splits_no_number_and_drops_no_doubt(text, limit, kept):
    assert cut(text, limit, "en") == f"{kept} {PHRASES['en']['answer_cut']}"


def test_chinese_counts_by_the_character():
    text = "一只猫。上面写着：你好。"
    assert cut(text, 8, "zh") == "一只猫。" + PHRASES["zh"]["answer_cut"]
    assert cut(text, 9, "zh") == cut(text, None, "zh") == cut(text, 10**30, "zh") == text
