"""What a visitor may see of the server's machine: the workspace, and the file that ``fsel --corpus`` named."""

import os

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.storage.location import workspace_folder
from fsel.storage.workspace import Workspace
from fsel.study import CORPUS_VARIABLE
from fsel.ui.door import is_private_server, visitor_is_owner

HOW_THE_OWNER_GETS_IN = (
    "You are a guest here: nothing is saved, and this machine's files stay closed. "
    "If you started fsel, open the address that it printed."
)


def visitors_workspace() -> Workspace | None:
    folder = workspace_folder()
    if folder is None or not is_private_server() or not visitor_is_owner():
        return None
    workspace = Workspace(folder)
    workspace.clear_partial_files()
    return workspace


def served_corpus() -> str | None:
    """Give the catalogue name or path that the server was started with. A class gets a file, and a guest doesn't."""
    named = os.environ.get(CORPUS_VARIABLE) or None
    return None if named not in CATALOGUE and _is_a_guest() else named


def is_kept_out() -> bool:
    """Tell whether the owner would see more than this visitor does."""
    has_a_file = (os.environ.get(CORPUS_VARIABLE) or None) not in (None, *CATALOGUE)
    return _is_a_guest() and (has_a_file or workspace_folder() is not None)


def _is_a_guest() -> bool:
    return is_private_server() and not visitor_is_owner()
