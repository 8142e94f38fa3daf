"""The key by which a server on this machine tells its owner from anyone else who can reach the port."""

import os
import secrets
from contextlib import suppress
from functools import cache

from platformdirs import user_state_path

KEY_VARIABLE = "FSEL_KEY"
_BYTES = 24

_tickets: set[str] = set()


@cache
def owners_key() -> str:
    """Give the same key at every start. It is kept in a file that only this account can read."""
    if given := os.environ.get(KEY_VARIABLE):
        return given
    path = user_state_path("fsel", appauthor=False) / "key"
    with suppress(OSError, UnicodeError):
        if len(kept := path.read_text(encoding="ascii").strip()) == 2 * _BYTES:
            return kept
    key = secrets.token_hex(_BYTES)
    with suppress(OSError):  # it then lasts as long as this server
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.touch(0o600, exist_ok=False)
        path.write_text(key, encoding="ascii")
    return key


def is_owners_key(offered: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), owners_key().encode())


def new_ticket() -> str:
    """Make a key that works once. Other accounts can see the command that starts a browser."""
    _tickets.add(ticket := secrets.token_hex(_BYTES))
    return ticket


def lets_in(offered: str) -> bool:
    """Tell whether this is the owner's key or a ticket, which is then used up."""
    is_ticket = offered in _tickets
    _tickets.discard(offered)
    return is_ticket or is_owners_key(offered)
