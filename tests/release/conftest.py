from pathlib import Path

import pytest


@pytest.fixture
def files(monkeypatch):
    """The folder of saved files, as the working directory."""
    folder = Path(__file__).parent / "files"
    monkeypatch.chdir(folder)
    return folder
