"""The endpoints. One thread does the work, since the networks take all the cores for one photo."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Any

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from seesay.captioner import Captioner
from seesay.errors import SeesayError, first_line
from seesay.messages import Message
from seesay.readers.extra import can_read
from seesay.readers.scene.search import MAX_BEAM
from seesay.request import ReadMode
from seesay.result import Result
from seesay.serve.chat import MODEL, Chat, Completion
from seesay.serve.guard import Access, Guard
from seesay.serve.prompts import count_tokens, cut, language_in, wants_description
from seesay.serve.refusals import Refusal, error_json, explained
from seesay.wording.no_camera import without_advice


class _Caption(msgspec.Struct, forbid_unknown_fields=True):
    beam: Annotated[int, msgspec.Meta(ge=1, le=MAX_BEAM)] | None = None
    gendered: bool = False
    read: ReadMode = "auto"


class _Read(msgspec.Struct, forbid_unknown_fields=True):
    passwords: bool = False


class _Ask(_Read, kw_only=True):
    question: str


@dataclass(frozen=True)
class _Reply:
    text: str
    finish: str
    usage: dict[str, int]


def make_app(captioner: Captioner, access: Access, lang: str) -> Starlette:
    """`lang` is for requests that show none."""
    endpoints = _Endpoints(captioner)
    routes: list[tuple[str, str, Callable[..., Any]]] = [
        ("GET", "models", endpoints.models),
        ("POST", "chat/completions", endpoints.chat),
        ("POST", "caption", partial(endpoints.plain, captioner.caption, _Caption)),
        ("POST", "read", partial(endpoints.plain, captioner.read, _Read)),
        ("POST", "ask", partial(endpoints.plain, captioner.ask, _Ask)),
    ]
    return Starlette(
        # Some clients add /v1 to the address that they are given, and some do not.
        routes=[Route(top + path, run, methods=[method]) for top in ("/v1/", "/") for method, path, run in routes],
        middleware=[Middleware(Guard, access, lang)],
        exception_handlers={HTTPException: _no_such_endpoint},
    )


async def _no_such_endpoint(request: Request, error: Any) -> Response:
    raise Refusal(error.status_code, Message("serve_no_endpoint"))


class _Endpoints:
    def __init__(self, captioner: Captioner) -> None:
        self._captioner, self._thread, self._turn = captioner, ThreadPoolExecutor(1), asyncio.Lock()

    async def models(self, request: Request) -> Response:
        model = {"id": MODEL, "object": "model", "created": 0, "owned_by": MODEL}
        return JSONResponse({"object": "list", "data": [model]})

    async def plain(self, method: Callable[..., Result], kind: type[msgspec.Struct], request: Request) -> Response:
        """The body is the photo, and the query has the method's arguments."""
        query = dict(request.query_params)
        lang = request.state.lang = self._captioner.language(query.pop("lang", request.state.lang))
        try:
            options = msgspec.structs.asdict(msgspec.convert(query, kind, strict=False))
        except msgspec.ValidationError as error:
            raise SeesayError.of("serve_bad_request", cause=first_line(error)) from error
        result = await self._work(request, partial(method, await request.body(), lang=lang, **options))
        return JSONResponse({"image": "-", **asdict(result)})

    async def chat(self, request: Request) -> Response:
        chat = Chat.parse(await request.body())
        if (written := language_in(chat.texts)) in self._captioner.languages:
            request.state.lang = written
        lang, loop = request.state.lang, asyncio.get_running_loop()
        opening: asyncio.Future[str] = loop.create_future()

        def begin(text: str) -> None:
            loop.call_soon_threadsafe(opening.set_result, text)

        job = partial(self._reply, chat, chat.photo(), lang, begin)
        if not chat.stream:
            whole = await self._work(request, job)
            return JSONResponse(Completion().whole(whole.text, whole.finish, whole.usage))
        reply = asyncio.create_task(self._work(request, job))
        # A bad photo gets its 400 only if the stream has not begun.
        await asyncio.wait([opening, reply], return_when=asyncio.FIRST_COMPLETED)
        first = reply.result().text if reply.done() else opening.result()
        return StreamingResponse(_events(chat, first, reply, lang), media_type="text/event-stream")

    async def _work(self, request: Request, job: Callable[[], Any]) -> Any:
        async with self._turn:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    def _reply(self, chat: Chat, photo: bytes, lang: str, begin: Callable[[str], None]) -> _Reply:
        """`begin` may be given the start of the text, while the print is still being read."""

        def on_description(text: str) -> None:
            if chat.stream and count_tokens(text := without_advice(text, lang)) <= (chat.limit or len(text)):
                begin(text)

        if wants_description(chat.prompt):
            read: ReadMode = "always" if can_read() else "auto"
            result = self._captioner.caption(photo, lang, read=read, on_description=on_description, remember=True)
        else:
            result = self._captioner.ask(photo, chat.prompt, lang)
        text = cut(whole := without_advice(result.text, lang), chat.limit, lang)
        asked, said = count_tokens(chat.prompt), count_tokens(text)
        usage = {"prompt_tokens": asked, "completion_tokens": said, "total_tokens": asked + said}
        return _Reply(text, "stop" if text == whole else "length", usage)


async def _events(chat: Chat, first: str, coming: asyncio.Task[_Reply], lang: str) -> AsyncIterator[bytes]:
    completion = Completion()
    yield _event(completion.chunk({"role": "assistant", "content": first}))
    try:
        reply = await coming
    except Exception as error:
        yield _event(error_json(explained(error), lang))
        return
    if rest := reply.text.removeprefix(first):
        yield _event(completion.chunk({"content": rest}))
    yield _event(completion.chunk({}, reply.finish))
    if chat.stream_options and chat.stream_options.include_usage:
        yield _event(completion.usage_chunk(reply.usage))
    yield b"data: [DONE]\n\n"


def _event(value: dict[str, Any]) -> bytes:
    return b"data: " + msgspec.json.encode(value) + b"\n\n"
