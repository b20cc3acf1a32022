"""What seesay says of a fault. Each language's words are in one file, rules/messages.LANG.json."""

from seesay.rules import read_rules


def messages(lang: str, section: str) -> dict[str, str]:
    """`section` is "phrases", "errors" or "usage"."""
    found: dict[str, str] = read_rules(f"messages.{lang}")[section]
    return found


class Message:
    """The key of an error's text, and the values for its slots. It can be told in any language.

    A value may be a Message itself, or a list, which is joined in the language's way.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self._key, self._values = key, values

    def text(self, lang: str) -> str:
        values = {slot: _in_language(value, lang) for slot, value in self._values.items()}
        return messages(lang, "errors")[self._key].format_map(values)

    def __str__(self) -> str:
        return self.text("en")


def _in_language(value: object, lang: str) -> object:
    if isinstance(value, list):
        return messages(lang, "errors")["list_joint"].join(value)
    return value.text(lang) if isinstance(value, Message) else value
