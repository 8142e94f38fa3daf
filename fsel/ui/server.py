"""What the web server does besides running pages."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.resources import files
from typing import Any

from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse
from starlette.routing import Route

from fsel.ui.jobs import QUEUE


def _plotly(request: Request) -> FileResponse:
    """The plotly package's own script, so that charts need no network."""
    script = files("plotly") / "package_data" / "plotly.min.js"
    return FileResponse(str(script), media_type="text/javascript", headers={"Cache-Control": "max-age=86400"})


def _lesson(request: Request) -> RedirectResponse:
    """Streamlit serves its home page at / only."""
    return RedirectResponse(f"./?{request.url.query}")


ROUTES = [Route("/fsel/plotly.min.js", _plotly), Route("/lesson", _lesson)]


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    # NumPy and SciPy load while the browser is still fetching Streamlit's own scripts.
    threading.Thread(target=import_module, args=["fsel.ui.views.lesson"], daemon=True).start()
    yield
    QUEUE.close()
