"""Errors, in OpenAI's shape."""

from http import HTTPStatus
from typing import Any

from starlette.responses import JSONResponse

from seesay.errors import BundleError, PhotoError, SeesayError
from seesay.messages import Message

_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error", 500: "server_error"}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


class Refusal(SeesayError):
    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


def status_of(error: SeesayError) -> int:
    return error.status if isinstance(error, Refusal) else 500 if isinstance(error, BundleError) else 400


def error_json(error: SeesayError, lang: str) -> dict[str, Any]:
    status = status_of(error)
    code = "invalid_image" if isinstance(error, PhotoError) else HTTPStatus(status).name.lower()
    kind = _TYPES.get(status, "invalid_request_error")
    return {"error": {"message": error.text(lang), "type": kind, "param": None, "code": code}}


def error_response(error: SeesayError, lang: str) -> JSONResponse:
    return JSONResponse(error_json(error, lang), status_of(error), _HEADERS.get(status_of(error)))


def explained(error: Exception) -> SeesayError:
    """An unforeseen error is told by its type alone, since its words may quote the photo's print."""
    return error if isinstance(error, SeesayError) else Refusal(500, Message("serve_failed", kind=type(error).__name__))
