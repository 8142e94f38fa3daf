"""The choices that reading a file involves."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from fsel.errors import InputError, as_tuple, check_choice, check_count
from fsel.settings import setting

QUOTING = {
    "double": 'Quotes are doubled ("")',
    "single": "Single quotes (')",
    "backslash": 'Quotes are escaped (\\")',
    "none": "Quotes are plain text",
}
MULTI_LABEL = {
    "rows": "Make a row for each label",
    "first": "Use the first label",
    "skip": "Leave the row out",
    "whole": "Keep the cell as one label",
}
ROW_COUNTS = ("skip_rows", "extra_header_rows", "total_rows")  # of the rows that are no documents
FOR_UNLABELLED = (
    "format",
    "encoding",
    "name_encoding",
    "sheet",
    "separator",
    "quoting",
    "header",
    "text_column",
    *ROW_COUNTS,
)
EDGE = 30  # rows at either end of a table, among which some may be no documents


def one_or_several(names: Sequence[str]) -> str | tuple[str, ...] | None:
    """Return column names as the option ``text_column`` holds them: None, one name, or a tuple of several."""
    return tuple(names) if len(names) > 1 else next(iter(names), None)


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of `fsel.load`. ``None`` means: detect it."""

    format: str | None = setting(
        None, "Format", "csv, excel, json, parquet, arff, svmlight, fasttext or archive."
    )
    encoding: str | None = setting(None, "Encoding")
    name_encoding: str | None = setting(None, "Encoding of names", "Of the files in a folder or an archive.")
    sheet: str | None = setting(None, "Sheet")
    separator: str | None = setting(None, "Separator", "Such as ; or @, or tab, or space.")
    quoting: str | None = setting(None, "Quoting", choices=QUOTING)
    skip_rows: int | None = setting(None, "Title rows to skip")
    header: bool | None = setting(None, "Header row")
    extra_header_rows: int | None = setting(
        None, "Rows to skip below the header", "Such as units or a survey's questions.", limits=(0, EDGE)
    )
    total_rows: int | None = setting(
        None, "Rows to skip at the end", "Such as totals or notes.", limits=(0, EDGE)
    )
    text_column: str | tuple[str, ...] | None = setting(None, "Text column", "Several are joined.")
    label_column: str | None = setting(None, "Label column")
    class_level: int | None = setting(None, "Folder level of the classes")
    multi_label: str = setting("rows", "Rows with several labels", choices=MULTI_LABEL)
    merge_labels: bool = setting(True, "Merge spellings of a label", "Food and food are one class.")

    def __post_init__(self) -> None:
        names = as_tuple(self.text_column)
        if not all(isinstance(name, str) for name in names):
            raise InputError(f"text_column must be a string or a list of them, not {self.text_column!r:.60}.")
        object.__setattr__(self, "text_column", one_or_several(names))  # a list could not be hashed
        for name in ("format", "encoding", "name_encoding", "separator", "sheet", "label_column"):
            if not isinstance(value := getattr(self, name), str | None):
                raise InputError(f"{name} must be a string, not {value!r:.60}.")
        if self.header not in (None, True, False) or self.merge_labels not in (True, False):
            raise InputError("header and merge_labels must be True or False.")
        check_choice("multi_label", self.multi_label, MULTI_LABEL)
        if self.quoting is not None:
            check_choice("quoting", self.quoting, QUOTING)
        for name in ROW_COUNTS:
            if (count := getattr(self, name)) is not None:
                check_count(name, count, 0, *([] if name == "skip_rows" else [EDGE]))
        if self.class_level is not None:
            check_count("class_level", self.class_level)

    def overrides(self) -> dict[str, Any]:
        """Return the options that are not at their defaults."""
        return {name: value for name, value in asdict(self).items() if value != getattr(ReadOptions, name)}
