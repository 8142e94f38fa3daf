"""The choices that reading a file involves."""

from dataclasses import asdict, dataclass
from typing import Any

from fsel.errors import InputError, check_choice, check_count

QUOTING = {
    "double": 'Quotes are doubled ("")',
    "backslash": 'Quotes are escaped (\\")',
    "none": "Quotes are plain text",
}
MULTI_LABEL = {
    "first": "Use the first label",
    "rows": "Make a row for each label",
    "skip": "Leave the row out",
}


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of `fsel.load`. ``None`` means: detect it."""

    format: str | None = None
    encoding: str | None = None
    separator: str | None = None
    quoting: str | None = None
    sheet: str | None = None
    skip_rows: int | None = None
    header: bool | None = None
    text_column: str | None = None
    label_column: str | None = None
    class_level: int | None = None
    multi_label: str = "first"
    merge_labels: bool = True

    def __post_init__(self) -> None:
        for name in ("format", "encoding", "separator", "sheet", "text_column", "label_column"):
            if not isinstance(value := getattr(self, name), str | None):
                raise InputError(f"{name} must be a string, not {value!r:.60}.")
        if self.header not in (None, True, False) or self.merge_labels not in (True, False):
            raise InputError("header and merge_labels must be True or False.")
        check_choice("multi_label", self.multi_label, MULTI_LABEL)
        if self.quoting is not None:
            check_choice("quoting", self.quoting, QUOTING)
        if self.skip_rows is not None:
            check_count("skip_rows", self.skip_rows, 0)
        if self.class_level is not None:
            check_count("class_level", self.class_level)

    def overrides(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {name: value for name, value in asdict(self).items() if value != getattr(ReadOptions, name)}
