"""The socket, and the server on it."""

import socket

import uvicorn

from seesay.captioner import Captioner
from seesay.errors import SeesayError, first_line
from seesay.serve.app import make_app
from seesay.serve.guard import Access

_STOPPING_SECONDS = 3


def listen(access: Access, port: int) -> socket.socket:
    """Port 0 is any that is free."""
    family = socket.AF_INET6 if ":" in access.host else socket.AF_INET
    try:
        listener = socket.create_server((access.host, port), family=family)
    except OSError as error:
        raise SeesayError.of("serve_cannot_listen", host=access.host, port=port, cause=first_line(error)) from error
    # Or an answer's body would wait for the client to acknowledge its head, which takes 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_server(captioner: Captioner, access: Access, lang: str) -> uvicorn.Server:
    """Run it with `run([listener])`. It keeps no log of requests, since an address may hold a question."""
    config = uvicorn.Config(
        make_app(captioner, access, lang),
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=_STOPPING_SECONDS,
    )
    return uvicorn.Server(config)
