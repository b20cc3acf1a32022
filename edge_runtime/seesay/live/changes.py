"""What is news in continuous mode: a new scene, a scene that has become clear, or a code not yet told."""

import math
from collections.abc import Callable

from seesay.live.cameras import Frame
from seesay.live.scenes import SceneWatch
from seesay.result import Result

Action = Callable[[Frame], Result]

_SCAN_SECONDS = 0.3
_RETRY_SECONDS = 1.0
# A code that a swaying hand loses and finds again is the same code.
_CODE_MEMORY_SECONDS = 30.0


class ChangeDetector:
    """`scan` looks for codes alone, and is None if they can't be read. Times are in seconds."""

    def __init__(self, describe: Action, scan: Action | None = None) -> None:
        self._describe, self._scan = describe, scan
        self._scenes = SceneWatch()
        self._told: Result | None = None
        self._codes_seen_at: dict[str, float] = {}
        self._scanned_at = self._described_at = -math.inf

    def note(self, frame: Frame, result: Result, now: float) -> None:
        """The person has been told this of the frame."""
        self._scenes.remember(frame)
        self._told, self._described_at = result, now
        self._has_new_code(result, now)

    def news(self, frame: Frame, now: float) -> Result | None:
        if self._scan and now - self._scanned_at >= _SCAN_SECONDS:
            self._scanned_at = now
            if self._has_new_code(found := self._scan(frame), now):
                return found
        return self._scene_news(frame, now)

    def _scene_news(self, frame: Frame, now: float) -> Result | None:
        """A frame that was blurred by moving is no different, to a coarse grid, once it is sharp."""
        told, changed = self._told, self._scenes.is_new(frame, now)
        if not (changed or (told and told.status == "unusable" and now - self._described_at >= _RETRY_SECONDS)):
            return None
        self._scenes.remember(frame)
        self._described_at = now
        result = self._describe(frame)
        if told and (result.text == told.text or (not changed and result.status == "unusable")):
            return None
        self._told = result
        return result

    def _has_new_code(self, result: Result, now: float) -> bool:
        known = {code: seen for code, seen in self._codes_seen_at.items() if now - seen < _CODE_MEMORY_SECONDS}
        self._codes_seen_at = known | {code["text"]: now for code in result.codes or ()}
        return len(self._codes_seen_at) > len(known)
