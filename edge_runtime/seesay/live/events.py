"""What the controls and the camera tell a live session."""

from collections.abc import Callable
from enum import Enum, auto


class Event(Enum):
    DESCRIBE = auto()
    READ = auto()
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

Post = Callable[[Event], None]
