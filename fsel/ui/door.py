"""Who gets in: the checks that every request passes before Streamlit sees it, and who the owner is."""

from urllib.parse import quote, urlencode, urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from fsel.storage.location import is_loopback
from fsel.ui import keys

KEY_PARAMETER, KEY_COOKIE = "key", "fsel-key"
_REMEMBERED_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def is_private_server() -> bool:
    """Tell a server for its owner from one that was opened to a class with ``--host``."""
    return is_loopback(st.get_option("server.address"))


def visitor_is_owner() -> bool:
    """Tell whether this session's browser has shown the key.

    The answer is remembered, since a script that runs on after its browser has gone sees no cookies.
    """
    if keys.is_owners_key(st.context.cookies.get(KEY_COOKIE, "")):
        st.session_state.is_owner = True
    return st.session_state.get("is_owner", False)


class Door:
    """Refuses requests from other sites' pages, and swaps a key in the address for a cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        refusal = _why_refused(request.headers.get("host", ""), request.headers.get("origin"))
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        elif refusal:
            await PlainTextResponse(refusal, 403)(scope, receive, send)
        elif scope["type"] == "http" and KEY_PARAMETER in request.query_params:
            await _without_the_key(request)(scope, receive, send)
        else:
            await self._app(scope, receive, _never_framed(send) if is_private_server() else send)


def _why_refused(host: str, origin: str | None) -> str:
    """Say why a request is refused, or return "" if it isn't.

    Streamlit takes any host, and any local port as an origin. Before it refuses another, it asks outside hosts.
    """
    try:
        host_name, origins_host = urlsplit(f"//{host}").hostname, urlsplit(origin or "").netloc
    except ValueError:
        return "This address makes no sense."
    is_listed = bool(st.get_option("server.allowedHosts")) and is_host_allowed(host)
    if is_private_server() and not (is_loopback(host_name) or is_listed):
        # Any site can point a name of its own at this machine, and its pages could then read the answers.
        return "fsel answers only at localhost. Behind a proxy, list its name in Streamlit's server.allowedHosts."
    is_invited = origin in st.get_option("server.corsAllowedOrigins") or not st.get_option(
        "server.enableCORS"
    )
    if origin is not None and origins_host.lower() != host.lower() and not is_invited:
        return "fsel answers only its own pages."
    return ""


def _without_the_key(request: HTTPConnection) -> Response:
    """Send the browser on to the same page. It remembers a key that is right, and no link ever shows one."""
    others = [(name, value) for name, value in request.query_params.multi_items() if name != KEY_PARAMETER]
    page = quote(request.scope["path"].rpartition("/")[2])
    response = RedirectResponse(f"./{page}?{urlencode(others)}".removesuffix("?"), 303)
    if keys.lets_in(request.query_params[KEY_PARAMETER]):
        response.set_cookie(KEY_COOKIE, keys.owners_key(), _REMEMBERED_SECONDS, httponly=True, samesite="lax")
    return response


def _never_framed(send: Send) -> Send:
    """Forbid frames, in which a page on another local port could show the dashboard and steer clicks to it."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).append("Content-Security-Policy", "frame-ancestors 'self'")
        await send(message)

    return sending
