"""What the controls and the camera tell a live session."""

from collections.abc import Callable
from enum import Enum, auto


class Event(Enum):
    DESCRIBE = auto()
    READ = auto()
    ASK_WHAT = auto()
    ASK_DATE = auto()
    ASK_TOTAL = auto()
    ASK_DISPLAY = auto()
    ASK_COLOUR = auto()
    ASK_LIGHT = auto()
    REPEAT = auto()
    NEXT = auto()
    BACK = auto()
    AGAIN = auto()
    NEXT_PAGE = auto()
    BACK_PAGE = auto()
    GO_ON = auto()
    SWITCH_MODE = auto()
    QUIT = auto()
    KEYS_ENDED = auto()
    CAMERA_FOUND = auto()
    CAMERA_LOST = auto()
    VIDEO_ENDED = auto()


# These move through what was last read.
MOVES = (Event.NEXT, Event.BACK, Event.AGAIN, Event.NEXT_PAGE, Event.BACK_PAGE, Event.GO_ON)
# Each asks its question of the newest frame.
QUESTIONS = {
    Event.ASK_WHAT: "what is this",
    Event.ASK_DATE: "when does it expire",
    Event.ASK_TOTAL: "how much is it",
    Event.ASK_DISPLAY: "what does the display say",
    Event.ASK_COLOUR: "what colour is this",
    Event.ASK_LIGHT: "is the light on",
}

Post = Callable[[Event], None]
