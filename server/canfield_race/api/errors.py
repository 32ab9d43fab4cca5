"""Every HTTP error is ``{code, params, message}`` with a fitting status."""

from collections.abc import Callable
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal, refuse_invalid

_STATUS = {
    "unknown_player": 401,
    "wrong_origin": 403,
    "not_practice": 403,
    "not_owner": 403,
    "still_secret": 403,
    "banned": 403,
    "not_admitted": 403,
    "admins_only": 403,
    "bad_request": 422,
    "not_a_websocket": 426,
    "rate_limited": 429,
    "busy": 503,
    "unavailable": 503,
}


def status_of(refusal: Refusal) -> int:
    return 404 if refusal.code.startswith("no_such_") else _STATUS.get(refusal.code, 409)


def response_to(refusal: Refusal, status: int | None = None) -> JSONResponse:
    status = status or status_of(refusal)
    headers = {"Retry-After": "2"} if status == 503 else None
    return JSONResponse(refusal.problem.model_dump(), status, headers)


def handle_problems(app: FastAPI, page: Callable[[Request, int], Response]) -> None:
    """``page`` gives the web client with a status, for an error outside the API."""
    app.add_middleware(_BodyLimit)

    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        if _wants_page(request):
            return page(request, status_of(refusal))
        return response_to(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        if isinstance(error.body, bytes):
            refusal = Refusal(
                "bad_request", "Send JSON, as Content-Type: application/json.", case="not_json"
            )
            return response_to(refusal, 415)
        return response_to(refuse_invalid("bad_request", error.errors()))

    @app.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404 and _wants_page(request):
            return page(request, 404)
        code = (
            "too_large" if error.status_code == 413 else HTTPStatus(error.status_code).name.lower()
        )
        response = response_to(Refusal(code, error.detail), error.status_code)
        response.headers.update(error.headers or {})
        return response


def _wants_page(request: Request) -> bool:
    return not request.url.path.startswith(("/api/", "/ws/", "/static/", "/healthz"))


class _BodyLimit:
    """Limits the size of a request's body.

    Starlette's own limit refuses in plain text, and doesn't name the limit.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        size = int(dict(scope["headers"]).get(b"content-length", 0))
        read = 0

        async def receive_within_limit() -> Message:
            nonlocal read
            if size <= limits.BODY_BYTES:
                message = await receive()
                read += len(message.get("body", b""))
                if read <= limits.BODY_BYTES:
                    return message
            raise HTTPException(
                413, f"A request's body has at most {limits.BODY_BYTES // 1024} KiB."
            )

        await self._app(scope, receive_within_limit, send)
