"""Who may ask, and how much. Every request passes through here, and every error goes out through here."""

import asyncio
import hmac
import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette import types as asgi
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect

from seesay.errors import SeesayError
from seesay.messages import Message
from seesay.serve.refusals import Refusal, error_response, explained

MOST_BYTES = 40_000_000
MOST_WAITING = 16
_BODY_SECONDS = 30
_LINGERING_SECONDS = 5


def is_loopback(host: str) -> bool:
    """Any other name could be made to point elsewhere, so none is looked up."""
    with suppress(ValueError):
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    return False


@dataclass(frozen=True)
class Access:
    """The address to listen on, and the key that a request must bear, if any."""

    host: str
    key: str | None = None

    def __post_init__(self) -> None:
        if not (self.key or is_loopback(self.host)):
            raise SeesayError.of("serve_needs_key", host=self.host)

    def check(self, headers: Headers) -> None:
        """A browser names the page in `Origin`. A page whose own name was pointed at this computer shows in `Host`."""
        host = headers.get("host", "")
        # Off the loopback, this computer's names are unknown, and the key keeps such a page out.
        if is_loopback(self.host) and not is_loopback(_name_in(host)):
            raise Refusal(403, Message("serve_foreign"))
        if headers.get("origin") not in (None, f"http://{host}"):
            raise Refusal(403, Message("serve_foreign"))
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self.key and not (
            scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode("latin-1"), self.key.encode())
        ):
            raise Refusal(401, Message("serve_wrong_key"))


def _name_in(host: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{host}").hostname or ""
    return ""


class Guard:
    """ASGI middleware. An error is told in `request.state.lang`, which is `lang` until a request shows its own."""

    def __init__(self, app: asgi.ASGIApp, access: Access, lang: str) -> None:
        self._app, self._access, self._lang, self._waiting = app, access, lang, 0

    async def __call__(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        state = scope["state"] = {"lang": self._lang}
        body = _Body(receive)
        try:
            self._admit(scope)
            self._waiting += 1
            try:
                await self._app(scope, body.receive, send)
            finally:
                self._waiting -= 1
        except ClientDisconnect:
            pass
        except Exception as error:
            response = error_response(explained(error), state["lang"])
            await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
            await send({"type": "http.response.body", "body": response.body, "more_body": True})
            await body.discard()
            await send({"type": "http.response.body"})

    def _admit(self, scope: asgi.Scope) -> None:
        headers = Headers(scope=scope)
        self._access.check(headers)
        _check_size(int(headers.get("content-length", 0)))
        if self._waiting >= MOST_WAITING and scope["method"] == "POST":
            raise Refusal(429, Message("serve_busy"))


class _Body:
    """It may come with no length, or never end."""

    def __init__(self, receive: asgi.Receive) -> None:
        self._receive, self._size, self._has_more = receive, 0, True
        self._deadline = asyncio.get_running_loop().time() + _BODY_SECONDS

    async def receive(self) -> asgi.Message:
        try:
            async with asyncio.timeout_at(self._deadline if self._has_more else None):
                message = await self._receive()
        except TimeoutError:
            raise Refusal(408, Message("serve_too_slow", seconds=_BODY_SECONDS)) from None
        self._size += len(message.get("body", b""))
        self._has_more = message.get("more_body", False)
        _check_size(self._size)
        return message

    async def discard(self) -> None:
        """A client that sends all before it listens would else find the connection closed, and never hear why."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGERING_SECONDS):
                while self._has_more:
                    self._has_more = (await self._receive()).get("more_body", False)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(413, Message("serve_too_large", limit=MOST_BYTES // 10**6))
