"""A thing as a noun phrase in both languages: "a mug" and "一个红色的马克杯"."""

from collections.abc import Sequence

from seesay.readers.things.catalogue import Catalogue
from seesay_train.data.text import split_tokens
from seesay_train.things.catalogue import Entry

COLOURS = {
    "black": "黑色",
    "white": "白色",
    "red": "红色",
    "blue": "蓝色",
    "green": "绿色",
    "yellow": "黄色",
    "brown": "棕色",
    "gray": "灰色",
    "grey": "灰色",
    "pink": "粉色",
    "purple": "紫色",
    "orange": "橙色",
    "silver": "银色",
}


class Phrases:
    """Things are known by their index among `entries`."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.catalogue = Catalogue([entry.thing for entry in entries])

    def kinds(self, thing: int) -> list[str]:
        """Its English name, then those of its ever broader kinds."""
        return [self.entries[kind].thing.name["en"] for kind in self.catalogue.lineages[thing]]

    def is_named(self, thing: int, sentence: str, lang: str) -> bool:
        return thing in self.catalogue.mentions(split_tokens(sentence, lang), lang)

    def english(self, thing: int) -> str:
        """Contents come in their container: "a jar of jam"."""
        entry = self.entries[thing]
        phrase, kind = entry.thing.said["en"], entry.thing.kind
        if entry.thing.role == "contents" and kind is not None and " of " not in phrase:
            packed = [prompt for prompt in entry.prompts if self.is_named(thing, prompt, "en")]
            phrase = packed[0] if packed else f"{self.entries[kind].thing.said['en']} of {entry.thing.name['en']}"
        return phrase

    def chinese(self, thing: int, colour: str | None = None, measure: str | None = None) -> str:
        """`measure` is that of a container that holds it, such as 瓶."""
        entry = self.entries[thing]
        name, packed = entry.thing.name["zh"], measure or entry.thing.role == "contents"
        shade = f"{COLOURS[colour]}{'包装' if packed else ''}的" if colour else ""
        measure = measure or entry.measure
        # 一杯咖啡 and 罐装汽水 hold their measure already.
        if name.startswith(("一", f"{measure}装")) or (entry.thing.role == "surface" and measure == "片"):
            return shade + name
        return f"一{'个' if name.endswith('罐头') else measure}{shade}{name}"
