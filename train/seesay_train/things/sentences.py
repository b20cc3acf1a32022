"""Sentences made from the list of things, so that a decoder can say each name in both languages."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from seesay_train.data.sentences import SentenceGroup
from seesay_train.things.catalogue import Entry
from seesay_train.things.consensus import Consensus, consensus_of
from seesay_train.things.phrases import Phrases

# Model-labelled. Each fits any thing, large or small.
_TEMPLATES = (
    ("{}", "{}"),
    ("a close up of {}", "{}的特写"),
    ("part of {}", "{}的一部分"),
    ("{} seen from the side", "从侧面看到的{}"),
    ("{} on a white background", "白色背景上有{}"),
    ("{} on a dark background", "深色背景上有{}"),
)
_MOST_SENTENCES = 10


def about_things(entries: Sequence[Entry], each: int) -> list[SentenceGroup]:
    """For every thing, `each` groups of an English sentence and its Chinese. Those that repeat weigh more."""
    phrases, count = Phrases(entries), min(each, _MOST_SENTENCES)
    return [group for thing in range(len(entries)) for group in islice(_about(thing, phrases), count)]


def with_chinese(groups: Sequence[SentenceGroup], entries: Sequence[Entry]) -> list[SentenceGroup]:
    """The same groups. One with no Chinese gains plain sentences for what its English agrees on, if that is clear."""
    phrases, completed = Phrases(entries), []
    for group in groups:
        consensus = None if "zh" in group.sentences else consensus_of(group.sentences["en"], phrases)
        completed.append(
            SentenceGroup(group.sentences | {"zh": _in_chinese(consensus, phrases)}) if consensus else group
        )
    return completed


def _about(thing: int, phrases: Phrases) -> Iterator[SentenceGroup]:
    for english, chinese in cycle(_TEMPLATES):
        pair = {"en": english.format(phrases.english(thing)), "zh": chinese.format(phrases.chinese(thing))}
        # A neighbouring word can run into the name, and make it another thing's.
        if not all(phrases.is_named(thing, sentence, lang) for lang, sentence in pair.items()):
            pair = {"en": phrases.english(thing), "zh": phrases.entries[thing].thing.name["zh"]}
        yield SentenceGroup({lang: (sentence,) for lang, sentence in pair.items()})


def _in_chinese(consensus: Consensus, phrases: Phrases) -> tuple[str, ...]:
    thing = phrases.chinese(consensus.thing, consensus.colour, consensus.measure)
    if consensus.shows is not None:
        shown = phrases.entries[consensus.shows].thing
        return (f"{thing}上显示着{'文字' if shown.kind is None else shown.name['zh']}",)
    if consensus.worn:
        return (f"一个人穿着{thing}",)
    if consensus.held:
        return f"一只手拿着{thing}", f"一个人拿着{thing}"
    if consensus.support is None:
        return (thing,)
    support = phrases.entries[consensus.support].thing.name["zh"]
    is_alive = "animal" in phrases.kinds(consensus.thing)
    return f"{support}上有{thing}", f"{thing}在{support}上" if is_alive else f"{support}上放着{thing}"
