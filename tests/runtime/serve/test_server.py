"""A real server on the loopback, driven by the openai package and by requests shaped as NVDA's add-on shapes them."""

import base64
import http.client
import io
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import openai
import pytest
from PIL import Image, ImageDraw, ImageFont
from starlette.datastructures import Headers

from seesay import Captioner
from seesay.readers.print.reader import PrintReader
from seesay.serve import guard
from seesay.serve.guard import Access
from seesay.serve.refusals import Refusal
from seesay.serve.server import listen, make_server
from seesay.wording.phrases import PHRASES

BUNDLE = Path(__file__).parents[2] / "released" / "format-3" / "bundle"
CHAT = "/v1/chat/completions"
LONG = "Describe this picture briefly, and yet with all the detail that you can. Give any text just as it is shown."


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def turn(prompt, *photos):
    urls = [
        url if isinstance(url, str) else f"data:image/jpeg;base64,{base64.b64encode(url).decode()}" for url in photos
    ]
    images = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
    return {"role": "user", "content": [{"type": "text", "text": prompt}, *images]}


@pytest.fixture(scope="module")
def cat(photos):
    return png(photos["cat"].resize((120, 80)))


@pytest.fixture(scope="module")
def label():
    image = Image.new("RGB", (400, 130), "white")
    text = "Green tea\nBest before 2031-03-14"
    ImageDraw.Draw(image).multiline_text((25, 25), text, "black", ImageFont.load_default(30), spacing=14)
    return png(image)


@pytest.fixture(scope="module")
def tiny():
    return Captioner.load(BUNDLE, threads=1)


@contextmanager
def serving(captioner, key=None):
    access = Access("127.0.0.1", key)
    with listen(access, 0) as listener:
        server = make_server(captioner, access, "en")
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def port(tiny):
    with serving(tiny) as port:
        yield port


def client_of(port, key="none"):
    direct = openai.DefaultHttpxClient(trust_env=False)
    return openai.OpenAI(base_url=f"http://127.0.0.1:{port}/v1", api_key=key, max_retries=0, http_client=direct)


@pytest.fixture(scope="module")
def chat(port):
    with client_of(port) as client:
        yield lambda *messages, **more: client.chat.completions.create(model="any", messages=messages, **more)


def post(port, path, body, **headers):
    """As urllib does, it sends all before it listens, and asks for the connection to be closed."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request("POST", path, body, {"Connection": "close"} | headers)
        response = connection.getresponse()
        return response.status, json.load(response)


def test_the_add_ons_request_and_its_follow_up_read_the_print_once(port, label, monkeypatch):
    readings, read = [], PrintReader.read
    monkeypatch.setattr(PrintReader, "read", lambda self, context: readings.append(1) or read(self, context))
    messages = [turn(LONG, label)]
    _, first = post(port, CHAT, {"messages": messages, "max_tokens": 250})
    assert "Green tea" in first["choices"][0]["message"]["content"]
    messages += [first["choices"][0]["message"], {"role": "user", "content": "when does it expire"}]
    _, second = post(port, "/chat/completions", {"messages": messages, "max_tokens": 250})
    assert "14 March 2031" in second["choices"][0]["message"]["content"]
    assert len(readings) == 1


@pytest.mark.parametrize(("prompt", "lang"), [("", "en"), (LONG, "en"), ("请详细描述这张图片，包括其中的文字。", "zh")])
def test_a_description_is_the_librarys_whole_or_streamed(chat, tiny, cat, prompt, lang):
    wanted = tiny.caption(cat, lang, read="always").text
    [choice] = chat(turn(prompt, cat)).choices
    assert (choice.message.content, choice.finish_reason) == (wanted, "stop")
    *chunks, last = chat(turn(prompt, cat), stream=True, stream_options={"include_usage": True})
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == wanted
    assert (chunks[-1].choices[0].finish_reason, last.usage.completion_tokens > 0) == ("stop", True)


@pytest.mark.parametrize("fails", [False, True])
def test_a_stream_begins_before_the_print_is_read(chat, tiny, cat, monkeypatch, fails):
    heard, result = threading.Event(), tiny.caption(cat, read="never")

    def caption(photo, lang, on_description, **options):
        on_description(result.text[:2])
        assert heard.wait(30)
        assert not fails, "private words"
        return result

    monkeypatch.setattr(tiny, "caption", caption)
    chunks = chat(turn("", cat), stream=True)
    assert next(chunks).choices[0].delta.content == result.text[:2]
    heard.set()
    if fails:
        with pytest.raises(openai.APIError, match=r"^[^:]*\(AssertionError\)$"):
            next(chunks)
    else:
        assert [chunk.choices[0].delta.content for chunk in chunks] == [result.text[2:], None]


def test_a_cut_answer_says_so_and_the_latest_photo_counts(chat, cat, label):
    [choice] = chat(turn("", cat), turn("", label), max_tokens=10).choices
    assert choice.finish_reason == "length"
    assert choice.message.content.endswith(PHRASES["en"]["answer_cut"])
    assert "2031" not in choice.message.content


def test_a_black_screen_gets_no_advice_about_a_lens(chat):
    assert chat(turn("", png(Image.new("RGB", (64, 48))))).choices[0].message.content == "It's too dark to see."


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("/caption?lang=zh&read=never&beam=1", ["caption", "--lang", "zh", "--read", "never", "--beam", "1"]),
        ("/read", ["read"]),
        ("/v1/ask?question=what+colour", ["ask", "what colour"]),
    ],
)
def test_the_plain_endpoints_give_the_commands_json(port, seesay, label, path, command):
    [wanted] = seesay(*command, "-", "--json", "--model", BUNDLE, "--threads", "1", stdin=label).records
    status, record = post(port, path, label)
    assert (status, record | {"timings_ms": None}) == (200, wanted | {"timings_ms": None})


@pytest.mark.parametrize("stream", [False, True])
def test_a_bad_photo_gets_its_cause_in_the_prompts_language(chat, cat, stream):
    for message, cause in [
        (turn("", cat[:500]), "damaged"),
        (turn("描述一下", b""), "文件是空的"),
        (turn("", "data:image/png;base64,abcde"), "data URL"),
        (turn("", cat, cat), "one photo"),
        (turn("hello"), "no photo"),
    ]:
        with pytest.raises(openai.BadRequestError, match=cause) as refusal:
            chat(message, stream=stream)
        assert (refusal.value.type, refusal.value.code) == ("invalid_request_error", "invalid_image")


def test_it_fetches_no_url_and_opens_no_path(port, cat, tmp_path):
    (file := tmp_path / "cat.png").write_bytes(cat)
    with socket.create_server(("127.0.0.1", 0)) as site:
        for url in (f"http://127.0.0.1:{site.getsockname()[1]}/cat.png", file.as_uri(), str(file)):
            assert post(port, CHAT, {"messages": [turn("", url)]})[0] == 400
        site.setblocking(False)
        with pytest.raises(BlockingIOError):
            site.accept()
    assert post(port, "/caption", str(file))[0] == 400


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        (CHAT, "{", 400, "truncated"),
        (CHAT, {"messages": "hi"}, 400, "$.messages"),
        (CHAT, {"messages": [], "max_tokens": 0}, 400, "$.max_tokens"),
        ("/caption?beam=0", "", 400, "$.beam"),
        ("/caption?lang=fr", "", 400, "does not speak"),
        ("/ask", "", 400, "question"),
        ("/v1/embeddings", "", 404, CHAT),
        ("/v1/models", "", 405, CHAT),
    ],
)
def test_a_wrong_request_is_told_what_is_wrong(port, path, body, status, cause):
    got, answer = post(port, path, body)
    assert (got, answer["error"].keys()) == (status, {"message", "type", "param", "code"})
    assert cause in answer["error"]["message"]


def test_no_web_page_can_use_it(port, cat):
    foreign = [{"Host": f"site.example:{port}"}, {"Host": "127.0.0.1.example"}, {"Host": "["}]
    foreign += [{"Origin": origin} for origin in ("https://site.example", "null", "http://127.0.0.1:1")]
    assert {post(port, "/caption?read=never", cat, **headers)[0] for headers in foreign} == {403}
    own = [{"Host": f"{name}:{port}"} for name in ("localhost", "[::1]")]
    assert {post(port, "/caption?read=never", cat, **headers)[0] for headers in own} == {200}


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "pc.example"])
def test_any_other_address_needs_a_key_before_a_socket_is_made(seesay, monkeypatch, host):
    monkeypatch.setenv("SEESAY_KEY", " ")
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it tried to listen"))
    outcome = seesay("serve", "--host", host)
    assert (outcome.status, "SEESAY_KEY" in outcome.err[0]) == (1, True)
    Access(host, "right").check(Headers({"host": "pc.example", "authorization": "Bearer right"}))
    with pytest.raises(Refusal):
        Access(host, "right").check(Headers({"host": "localhost"}))


def test_a_key_is_checked(tiny):
    with serving(tiny, "right") as port:
        with client_of(port, "right") as client:
            assert [model.id for model in client.models.list()] == ["seesay"]
        with client_of(port, "wrong") as client, pytest.raises(openai.AuthenticationError):
            client.models.list()


def test_a_body_that_is_too_long_or_too_slow_is_refused(port, monkeypatch):
    assert post(port, CHAT, b"", **{"Content-Length": str(guard.MOST_BYTES + 1)})[0] == 413
    monkeypatch.setattr(guard, "MOST_BYTES", 1000)
    assert post(port, CHAT, bytes(10_000_000))[0] == post(port, CHAT, iter([bytes(600)] * 3))[0] == 413
    monkeypatch.setattr(guard, "_BODY_SECONDS", 0.05)
    assert post(port, CHAT, b"{", **{"Content-Length": "2"})[0] == 408


def test_a_full_queue_is_refused_at_once(port, tiny, cat, monkeypatch):
    go, result = threading.Event(), tiny.caption(cat, read="never")
    monkeypatch.setattr(tiny, "caption", lambda *_, **__: go.wait(30) and result)
    with ThreadPoolExecutor(guard.MOST_WAITING + 1) as pool:
        sent = [pool.submit(post, port, CHAT, {"messages": [turn("", cat)]}) for _ in range(guard.MOST_WAITING + 1)]
        status, answer = next(as_completed(sent)).result()
        go.set()
    assert (status, answer["error"]["type"]) == (429, "rate_limit_error")
    assert sorted(request.result()[0] for request in sent) == [200] * guard.MOST_WAITING + [429]


def test_the_command_logs_and_stores_nothing_and_ends_at_ctrl_c(seesay, label, tmp_path):
    command = [sys.executable, "-m", "seesay", "serve", "--port", "0", "--model", BUNDLE, "--threads", "1"]
    env = os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    # A shell's background job, as these tests may be, hands on an ignored Ctrl-C.
    as_on_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, env=env, preexec_fn=as_on_a_terminal, **pipes) as process:
        try:
            port = int(process.stdout.readline().partition(b"http://127.0.0.1:")[2])
            assert [post(port, "/ask?question=what+colour", photo)[0] for photo in (label, b"junk")] == [200, 400]
            assert "--port" in seesay("serve", "--port", port).err[0]
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.read() == b""
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])
