"""Noticing a proxy that hides its clients' addresses, so that they all share one's limits."""

import logging

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from canfield_race.settings import Settings

_SIGNS = ("x-forwarded-for", "x-forwarded-proto", "x-real-ip", "forwarded")

log = logging.getLogger(__name__)


class UntrustedProxies:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._looking = settings.trusted_proxies != ""  # The operator chose to trust none.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._looking and scope["type"] == "http" and _hides_its_client(scope):
            self._looking = False
            facts = {
                "cause": "A request came through a proxy that isn't trusted, or that sets no "
                "X-Forwarded-For. Everybody behind it shares one address's limits, so one "
                "guest's wrong passphrases can lock all newcomers out.",
                "remedy": "If the proxy is yours, have it set that header, and give its address "
                "as --trusted-proxies (CANFIELD_TRUSTED_PROXIES). docs/operating.md has more.",
            }
            log.warning("A proxy is not trusted", extra=facts)
        await self._app(scope, receive, send)


def _hides_its_client(scope: Scope) -> bool:
    """From a trusted proxy, uvicorn has already taken the client's address out of the header."""
    headers = Headers(scope=scope)
    if not (scope["client"] and any(sign in headers for sign in _SIGNS)):
        return False
    return scope["client"][0] not in ",".join(headers.getlist("x-forwarded-for"))
