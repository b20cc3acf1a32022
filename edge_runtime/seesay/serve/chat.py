"""OpenAI's chat API: what a conversation asks, and the shapes of its answer. Other fields are ignored."""

import base64
import time
import uuid
from typing import Annotated, Any

import msgspec

from seesay.errors import PhotoError, SeesayError, first_line

MODEL = "seesay"
_Limit = Annotated[int, msgspec.Meta(ge=1)] | None


class _Address(msgspec.Struct):
    url: str


class _Part(msgspec.Struct):
    type: str
    text: str = ""
    image_url: _Address | str = ""


class _Turn(msgspec.Struct):
    role: str
    content: str | list[_Part] | None = None

    @property
    def parts(self) -> list[_Part]:
        return [_Part("text", self.content)] if isinstance(self.content, str) else self.content or []

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if part.type == "text").strip()


class _StreamOptions(msgspec.Struct):
    include_usage: bool | None = None


class Chat(msgspec.Struct):
    messages: list[_Turn]
    stream: bool | None = None
    stream_options: _StreamOptions | None = None
    max_tokens: _Limit = None
    max_completion_tokens: _Limit = None

    @classmethod
    def parse(cls, body: bytes) -> "Chat":
        try:
            return msgspec.json.decode(body, type=cls)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise SeesayError.of("serve_bad_request", cause=first_line(error)) from error

    @property
    def prompt(self) -> str:
        """The person's last words."""
        return next((turn.text for turn in reversed(self.messages) if turn.role == "user"), "")

    @property
    def texts(self) -> list[str]:
        """All that the person and their program wrote, the latest first."""
        return [turn.text for turn in reversed(self.messages) if turn.role != "assistant"]

    @property
    def limit(self) -> int | None:
        return self.max_completion_tokens or self.max_tokens

    def photo(self) -> bytes:
        """The latest one. The type that its URL claims is often wrong, and is ignored."""
        for turn in reversed(self.messages):
            addresses = [part.image_url for part in turn.parts if part.type == "image_url"]
            if len(addresses) > 1:
                raise PhotoError.of("serve_many_photos")
            if addresses:
                return _bytes_of(addresses[0] if isinstance(addresses[0], str) else addresses[0].url)
        raise PhotoError.of("serve_no_photo")


def _bytes_of(url: str) -> bytes:
    head, _, data = url.partition(",")
    if not (head.lower().startswith("data:") and head.lower().endswith(";base64")):
        raise PhotoError.of("serve_not_data")
    try:
        return base64.b64decode(data)
    except ValueError as error:
        raise PhotoError.of("serve_not_data") from error


class Completion:
    """One answer, whole or in chunks."""

    def __init__(self) -> None:
        self._head = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": int(time.time()), "model": MODEL}

    def whole(self, text: str, finish: str, usage: dict[str, int]) -> dict[str, Any]:
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
        return self._head | {"object": "chat.completion", "choices": [choice], "usage": usage}

    def chunk(self, delta: dict[str, str], finish: str | None = None) -> dict[str, Any]:
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return self._head | {"object": "chat.completion.chunk", "choices": [choice]}

    def usage_chunk(self, usage: dict[str, int]) -> dict[str, Any]:
        return self.chunk({}) | {"choices": [], "usage": usage}
