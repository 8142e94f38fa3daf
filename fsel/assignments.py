"""A name and its value as one text, such as ``lost=luggage``. Flags, links and saved files have them so."""

import re

from fsel.errors import InputError

_ASSIGNMENT = re.compile(r"(.*)(?<!\\)=(.*)", re.DOTALL)


def read_assignment(text: str, form: str) -> tuple[str, str]:
    r"""Cut a text at its last ``=``. One in the value is written ``\=``. ``form`` shows an error what is wanted.

    >>> read_assignment("<=50K=low", "OLD=NEW"), read_assignment(r"low = <\=50K", "OLD=NEW")
    (('<=50K', 'low'), ('low', '<=50K'))
    """
    match = _ASSIGNMENT.fullmatch(text)
    if not match or not match[1].strip():
        raise InputError(f"Write {form}, not {text!r:.60}.")
    return match[1].strip(), match[2].strip().replace("\\=", "=")


def write_assignment(name: str, value: str) -> str:
    """Write the text that `read_assignment` reads back as this name and value."""
    sign = " =" if name.endswith("\\") else "="
    return name + sign + value.replace("=", "\\=")
