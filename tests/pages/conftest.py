"""AppTest renders nothing for an `st.App` file, so a wrapper calls `dashboard`."""

import sys
from inspect import signature
from pathlib import Path

import pytest
import streamlit
from streamlit.runtime.context import ContextProxy
from streamlit.testing.v1 import AppTest

from fsel.jobs.queue import IN_WORKERS
from fsel.storage.workspace import Workspace
from fsel.ui.door import KEY_COOKIE
from tests.pages.driving import go


@pytest.fixture(scope="session", autouse=True)
def workers():
    yield
    IN_WORKERS.close()


@pytest.fixture
def visit(tmp_path, monkeypatch):
    # As under `st.App`: a pages/ folder beside the script is not Streamlit's to navigate.
    monkeypatch.setattr("streamlit.runtime.pages_manager.PagesManager.is_pages_directory_enabled", False)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # AppTest leaves its script there
    monkeypatch.setattr("fsel.ui.keys.owners_key", lambda: "the owner's")
    monkeypatch.setattr(ContextProxy, "cookies", {KEY_COOKIE: "the owner's"})
    root = Path(__file__).parents[2]
    (tmp_path / "wrapper.py").write_text("from app import dashboard\ndashboard()\n")
    (tmp_path / "pages").symlink_to(root / "pages")

    def open_page(page, **query):
        app = AppTest.from_file(str(tmp_path / "wrapper.py"), default_timeout=120)
        app.query_params.update(query)
        return go(app.run(), page)

    return open_page


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("FSEL_WORKSPACE", str(tmp_path / "workspace"))
    return Workspace(tmp_path / "workspace")


@pytest.fixture
def downloads(monkeypatch):
    """What each download button drawn so far would give, by its file name. AppTest can't fetch one."""
    offered, draw = {}, streamlit.download_button

    def download_button(label, data, file_name, *more, **options):
        offered[file_name] = data
        return draw(label, data, file_name, *more, **options)

    monkeypatch.setattr(streamlit, "download_button", download_button)
    return lambda file_name: offered[file_name]()


@pytest.fixture(autouse=True)
def small_model_on_the_curve(request, monkeypatch):
    """Compare trains the small model in the background, which takes seconds. Only tests that name this wait."""
    if "small_model_on_the_curve" not in signature(request.function).parameters:
        monkeypatch.setattr("fsel.ui.results.small_model_when_ready", lambda data: None)


@pytest.fixture(autouse=True)
def effects_only_on_request(monkeypatch):
    """Scoring a finding's remedies takes seconds, so only a test that clicks for their effects gets them."""
    monkeypatch.setattr("fsel.ui.views.remedies._UNASKED_SECONDS", 0)
