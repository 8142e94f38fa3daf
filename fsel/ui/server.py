"""What the web server does besides running pages."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse
from starlette.routing import Route
from streamlit.web.server.server_util import get_url

from fsel.jobs.queue import IN_SERVER, IN_WORKERS
from fsel.ui import callbacks, door, keys


def _plotly(request: Request) -> FileResponse:
    """Serve the plotly package's own script, so that charts need no network."""
    script = files("plotly") / "package_data" / "plotly.min.js"
    return FileResponse(str(script), media_type="text/javascript", headers={"Cache-Control": "max-age=86400"})


def _lesson(request: Request) -> RedirectResponse:
    """Send /lesson on to /, the only address at which Streamlit serves its home page."""
    return RedirectResponse(f"./?{request.url.query}")


def routes() -> list[Route]:
    """List fsel's own routes under ``server.baseUrlPath``, which Streamlit adds to its own routes only."""
    base = PurePosixPath("/", st.get_option("server.baseUrlPath").strip("/"))
    return [Route(str(base / "fsel/plotly.min.js"), _plotly), Route(str(base / "lesson"), _lesson)]


def middleware() -> list[Middleware]:
    return [Middleware(door.Door)]


def _address(key: str) -> str:
    host = st.get_option("browser.serverAddress")
    address = get_url(f"[{host}]" if ":" in host else host)
    return f"{address}/?{urlencode({door.KEY_PARAMETER: key})}" if door.is_private_server() else address


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    callbacks.let_them_finish()
    print(f"fsel is at {_address(keys.owners_key())}", flush=True)
    if door.is_private_server():
        print("The key in that address opens your saved work and files. Keep it to yourself.", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[_address(keys.new_ticket())], daemon=True).start()
    # NumPy and SciPy load while the browser is still fetching Streamlit's own scripts.
    threading.Thread(target=import_module, args=["fsel.ui.views.lesson.lesson"], daemon=True).start()
    yield
    IN_SERVER.close()
    IN_WORKERS.close()
