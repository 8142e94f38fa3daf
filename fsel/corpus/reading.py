"""The choices that reading a file involves."""

from dataclasses import asdict, dataclass
from typing import Any

from fsel.errors import InputError, check_choice, check_count
from fsel.settings import setting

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
FOR_UNLABELLED = ("format", "encoding", "sheet", "separator", "quoting", "skip_rows", "header", "text_column")


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of `fsel.load`. ``None`` means: detect it."""

    format: str | None = setting(None, "Format", "csv, excel, json, parquet, arff, svmlight or archive.")
    encoding: str | None = setting(None, "Encoding")
    sheet: str | None = setting(None, "Sheet")
    separator: str | None = setting(None, "Separator", "One character, or tab.")
    quoting: str | None = setting(None, "Quoting", choices=QUOTING)
    skip_rows: int | None = setting(None, "Title rows to skip")
    header: bool | None = setting(None, "Header row")
    text_column: str | None = setting(None, "Text column")
    label_column: str | None = setting(None, "Label column")
    class_level: int | None = setting(None, "Folder level of the classes")
    multi_label: str = setting("first", "Rows with several labels", choices=MULTI_LABEL)
    merge_labels: bool = setting(True, "Merge spellings of a label", "Food and food are one class.")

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
