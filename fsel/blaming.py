"""Turning a fault in a plug-in's code into a message that names the plug-in and the line."""

import sysconfig
import traceback
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path

from fsel.errors import InputError
from fsel.wording import quoted, shortened

_FSEL = str(Path(__file__).parent)
_LIBRARY_FOLDERS = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), _FSEL, "<frozen")


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Raise any fault in the block as an `InputError` that names the plug-in ``name``."""
    try:
        yield
    except (CancelledError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        reason = shortened(f"{kind}{error}", 300).rstrip(".: ")
        raise InputError(
            f"The plug-in {quoted([name])} failed{_line_in_users_code(error)}. {reason}."
        ) from error


def _line_in_users_code(error: BaseException) -> str:
    """Name the last line of the user's code in a traceback. A visitor may see it, so the file's folder is left out."""
    frames = traceback.extract_tb(error.__traceback__)
    users_frames = [frame for frame in frames if not frame.filename.startswith(_LIBRARY_FOLDERS)]
    if not users_frames:
        return ""
    last = users_frames[-1]
    has_file = not last.filename.startswith("<")  # code loses its file's name on the way to a worker
    return f" in line {last.lineno}" + (
        f" of {Path(last.filename).name}" if has_file else f", in {last.name}"
    )
