"""Where the workspace is, and whether a server may have one. The launcher imports this, so it stays light."""

import os
from ipaddress import ip_address
from pathlib import Path

from platformdirs import user_data_path

WORKSPACE_VARIABLE = "FSEL_WORKSPACE"  # a folder, or OFF. The two flags reach the dashboard through it
OFF = "off"


def workspace_folder() -> Path | None:
    named = os.environ.get(WORKSPACE_VARIABLE)
    if named == OFF:
        return None
    return Path(named) if named else user_data_path("fsel", appauthor=False) / "workspace"


def is_loopback(host: str | None) -> bool:
    """Tell whether only this machine can use the address.

    >>> [is_loopback(host) for host in ("localhost", "127.0.0.1", "::1", "0.0.0.0", "example.org", None)]
    [True, True, True, False, False, False]
    """
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False
