import pytest

from seesay_train.data.sentences import SentenceGroup
from seesay_train.things.catalogue import read_things
from seesay_train.things.phrases import Phrases
from seesay_train.things.sentences import about_things, with_chinese


@pytest.fixture(scope="module")
def entries():
    return read_things()


def test_each_thing_is_named_in_both_languages(entries):
    phrases, groups = Phrases(entries), about_things(entries, 3)
    assert len(groups) == 3 * len(entries)
    for number, group in enumerate(groups):
        assert all(phrases.is_named(number // 3, text, lang) for lang, (text,) in group.sentences.items()), group
    jam, scissors = (3 * [entry.thing.name["en"] for entry in entries].index(name) for name in ("jam", "scissors"))
    assert groups[jam + 1].sentences["en"] == ("a close up of a jar of jam",)
    assert groups[scissors].sentences["zh"] == ("一把剪刀",)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (["A red mug on a table.", "a red cup sits on a wooden table", "A mug."], "桌子上有一个红色的马克杯"),
        (["A person holding a can of chicken soup.", "a can of soup in a hand"], "一只手拿着一个汤罐头"),
        (["A bottle of shampoo", "A bottle of lotion", "A bottle of bleach"], "一个瓶子"),
        (["An orange box of cereal"], "一盒橙色包装的麦片"),
        (["A black and white dog on a couch"], "沙发上有一只狗"),
        (["A laptop showing an error message"], "一台笔记本电脑上显示着对话框"),
        (["A man wearing blue jeans"], "一个人穿着一条蓝色的牛仔裤"),
        (["A hat", "A shoe", "A lamp"], None),
        (["Something shiny can be seen"], None),
    ],
)
def test_chinese_says_what_the_english_agrees_on(entries, english, chinese):
    [group] = with_chinese([SentenceGroup({"en": tuple(english)})], entries)
    assert group.sentences["en"] == tuple(english)
    assert group.sentences.get("zh", [None])[0] == chinese


def test_chinese_that_a_person_wrote_is_kept(entries):
    group = SentenceGroup({"en": ("A mug",), "zh": ("一只茶缸",)})
    assert with_chinese([group], entries) == [group]
