"""The web application: the checks that every request passes, and the wording of every failure."""

from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.routing import Route, Router
from starlette.types import Message, Receive, Scope, Send

from reader.games.refusal import NotSaved, Refusal
from reader.web.access import GUESS_WINDOW_S, Gate
from reader.web.messages import Rejection
from reader.web.routes import json_response

_FORBIDDEN = ("not-yours", "unit-only")
_FURTHER_HEADERS = {
    401: {"www-authenticate": "Bearer"},
    408: {"connection": "close"},
    413: {"connection": "close"},
    429: {"retry-after": str(int(GUESS_WINDOW_S))},
}


class App:
    def __init__(self, routes: list[Route], gate: Gate, log: Callable[[str], None]) -> None:
        self._router = Router(routes, redirect_slashes=False)
        self._gate, self._log = gate, log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self  # The router then raises its 404 and 405, and they become JSON here.
        started = False

        async def watched_send(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._gate.check_site(headers.get("host", ""), headers.get("origin"))
            await self._router(scope, receive, watched_send)
        except Exception as error:
            rejection = self._as_rejection(error)
            if started:
                return  # The connection is cut, so that half a download never passes for whole.
            body = {"reason": rejection.reason, "text": rejection.text}
            response = json_response(body, rejection.status)
            response.headers.update(_FURTHER_HEADERS.get(rejection.status, {}))
            if isinstance(error, HTTPException):
                response.headers.update(error.headers or {})
            await response(scope, receive, send)

    def _as_rejection(self, error: Exception) -> Rejection:
        match error:
            case Rejection():
                return error
            case NotSaved():
                return Rejection(507, error.reason, error.text)
            case Refusal():
                return Rejection(
                    403 if error.reason in _FORBIDDEN else 409, error.reason, error.text
                )
            case HTTPException(status_code=405):
                return Rejection(405, "wrong-method", "This address takes another method.")
            case HTTPException():
                return Rejection(404, "not-found", "There is no such page.")
        self._log(f"A phone's request failed: {error!r}")
        return Rejection(500, "failed", "The unit could not do that. Its log says why.")
