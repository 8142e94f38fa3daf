"""Writing a model in the form that a file's name asks for."""

from fsel.csv_files import csv_bytes
from fsel.errors import InputError
from fsel.model.exports.about import CSV, HTML, SQL, why_not
from fsel.model.exports.scripts import html_page, sql_script
from fsel.model.exports.table import weights_table
from fsel.model.file import ModelParts


def export_bytes(model: ModelParts, suffix: str) -> bytes:
    """Give the content of a model's export. A form that can't do the model justice is refused."""
    if suffix not in (CSV, SQL, HTML):
        raise InputError(
            f"A model is exported as {CSV}, {SQL} or {HTML}. Give the file a name that ends in one of those."
        )
    if reason := why_not(model, suffix):
        raise InputError(f"This model can't be exported as {suffix[1:].upper()}. {reason}")
    if suffix == CSV:
        return csv_bytes(weights_table(model))
    return (sql_script if suffix == SQL else html_page)(model).encode(errors="replace")
