"""Lets in only the browser that was given the address, and keeps the pages from reaching anywhere else.

The token is the first part of the path. A cookie would also be sent to every other server on this machine.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gatescope.base.phrases.viewing import Serving

_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class AccessCheck:
    """ASGI middleware that every request passes before it reaches a view."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_static = scope["path"].startswith(f"/{self._token}/static/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Styles and scripts cannot go stale, as their address changes at every start.
                caching = "private, max-age=86400" if is_static else "no-store"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        if refusal := self._refusal(scope):
            await PlainTextResponse("\n".join(refusal.templates), 403)(scope, receive, send_guarded)
        else:
            await self._app({**scope, "root_path": f"/{self._token}"}, receive, send_guarded)

    def _refusal(self, scope: Scope) -> Serving | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # Any port will do, so that an SSH tunnel works. It is the name that DNS rebinding cannot fake.
        name, _, port = host.partition(":")
        if name not in _LOOPBACK_NAMES or not (port or "0").isdecimal():
            return Serving.FOREIGN
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return Serving.FOREIGN
        given = scope["path"].removeprefix("/").partition("/")[0].encode(errors="replace")
        return None if secrets.compare_digest(given, self._token.encode()) else Serving.NO_TOKEN
