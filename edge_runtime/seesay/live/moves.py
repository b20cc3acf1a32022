"""A listener's place in a document, which may still be growing."""

from collections.abc import Sequence

from seesay.live.events import Event
from seesay.wording.blocks import Passage


def destination(passages: Sequence[Passage], place: int, move: Event) -> int:
    """The index that `move` leads to from `place`. It is -1 before the start, and the length after the end."""
    page = passages[max(0, place)].page
    if move is Event.NEXT_PAGE:
        return next((at for at, passage in enumerate(passages) if at > place and passage.page > page), len(passages))
    if move is Event.BACK_PAGE:
        page = max((passage.page for passage in passages if passage.page < page), default=page)
        return next(at for at, passage in enumerate(passages) if passage.page == page)
    if move is Event.REPEAT:
        return 0
    return {Event.NEXT: place + 1, Event.BACK: max(0, place) - 1}.get(move, max(0, place))
