"""Whether this visitor has a workspace. Only someone at the server's own machine does."""

from urllib.parse import urlsplit

import streamlit as st

from fsel.study.workspace.folder import Workspace
from fsel.study.workspace.location import is_loopback, workspace_folder

_ADDED_BY_A_PROXY = (
    "Forwarded",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
    "Via",
)


def visitors_workspace() -> Workspace | None:
    folder = workspace_folder()
    if folder is None or not is_loopback(st.get_option("server.address")) or not _came_directly():
        return None
    workspace = Workspace(folder)
    workspace.clear_partial_files()
    return workspace


def _came_directly() -> bool:
    """A server on loopback can still be reached through a proxy, which shows in the address or the headers."""
    headers = st.context.headers
    try:
        hosts = [
            urlsplit(f"//{headers.get('Host', '')}").hostname,
            urlsplit(headers.get("Origin", "")).hostname,
        ]
    except ValueError:
        return False
    return all(map(is_loopback, hosts)) and not any(name in headers for name in _ADDED_BY_A_PROXY)
