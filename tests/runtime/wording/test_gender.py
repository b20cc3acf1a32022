import re

import pytest

from seesay.bundle import open_bundle
from seesay.wording.gender import remove_gender

ENGLISH = {
    "A man riding a horse.": "A person riding a horse.",
    "A man and a woman sitting on a bench.": "Two people sitting on a bench.",
    "A man and woman are walking.": "Two people are walking.",
    "A young boy and a young girl play.": "Two young children play.",
    "Two men and a woman at a table.": "Three people at a table.",
    "A woman and a little girl.": "A person and a little child.",
    "A man standing next to a woman.": "A person standing next to another person.",
    "An old lady with her dog.": "An old person with their dog.",
    "A girl with a dog behind her.": "A person with a dog behind them.",
    "A woman and a girl on a bench.": "Two people on a bench.",
    "Three girls at a bar.": "Three people at a bar.",
    "A little blond girl and a boy.": "A little blond child and a person.",
    "A little boy and girl play.": "Two little children play.",
    "Two small boys and their dog.": "Two small children and their dog.",
    "A man brushing his teeth.": "A person brushing their teeth.",
    "A woman's hand on a phone.": "A person's hand on a phone.",
    "A male tennis player on a court.": "A tennis player on a court.",
    "A female athlete runs.": "An athlete runs.",
    "A male riding a bike.": "A person riding a bike.",
    "A group of men and women.": "A group of people.",
    "A bride and groom cutting a cake.": "A wedding couple cutting a cake.",
    "A baby boy in a bath.": "A baby in a bath.",
    "Women playing frisbee.": "People playing frisbee.",
    "A man in a cowboy hat.": "A person in a cowboy hat.",
}
CHINESE = {
    "一个男人在骑马。": "一个人在骑马。",
    "一个男人和一个女人坐在长椅上。": "两个人坐在长椅上。",
    "一个小男孩和一个小女孩在玩。": "两个孩子在玩。",
    "一位女士抱着一个小女孩。": "一个人抱着一个孩子。",
    "一个穿着红衣服的女人在打电话。": "一个穿着红衣服的人在打电话。",
    "一男一女在跳舞。": "两个人在跳舞。",
    "一名男网球运动员在打球。": "一名网球运动员在打球。",
    "一个女孩和她的狗。": "一个人和自己的狗。",
    "一个男生和一个女孩子在喝酒。": "两个人在喝酒。",
    "一个年轻女孩抱着小男孩。": "一个年轻人抱着孩子。",
    "一位老太太坐在椅子上。": "一位老人坐在椅子上。",
}


@pytest.mark.parametrize(("lang", "table"), [("en", ENGLISH), ("zh", CHINESE)])
def test_guesses_of_gender_go_and_the_grammar_stays(lang, table):
    assert {caption: remove_gender(caption, lang) for caption in table} == table


@pytest.mark.parametrize(
    ("lang", "caption"),
    [
        ("en", "A snowman near a manhole and a German shepherd."),
        ("en", "A person and a person on a boat."),
        ("en", "A herd of sheep in the shade."),
        ("zh", "一个人在弹吉他，其他人在看。"),
        ("zh", "一只猫躺在床上。"),
    ],
)
def test_a_caption_with_no_such_guess_is_left_alone(lang, caption):
    assert remove_gender(caption, lang) == caption


@pytest.mark.parametrize(
    ("lang", "frame", "gendered"),
    [
        (
            "en",
            "A {} on a hill.",
            r"(?<!-)\b((wo)?m[ae]n|boys?|girls?|lad(y|ies)|guys?|(fe)?males?|s?he|his|her|him)\b",
        ),
        ("zh", "一个{}在山上。", "[男女她]"),
    ],
)
def test_no_word_of_the_shipped_model_gets_through(lang, frame, gendered):
    told = [remove_gender(frame.format(word), lang) for word in open_bundle().vocabularies[lang].words]
    assert [text for text in told if re.search(gendered, text)] == []
