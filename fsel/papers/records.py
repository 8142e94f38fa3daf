"""The record that `fsel reproduce` writes of a study on one corpus. docs/formats.md describes it."""

import json
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.errors import InputError
from fsel.evaluation.result import Result
from fsel.evaluation.rows import comparison_from_rows, ensemble_from_rows
from fsel.settings import settings_of
from fsel.study.saved_spec import from_saved, to_saved, with_tokens_of_release_0_1
from fsel.study.spec import Spec
from fsel.study.sweeps import WHOLE

FORMAT_VERSION = 3
NO_HEADERS = "20ng-no-headers"  # 20ng with strip_headers=True

Record = dict[str, Any]


def record_name(study: str, corpus: str) -> str:
    return f"{study}-{corpus}.json"


def shipped_path(study: str, corpus: str) -> Traversable:
    return files("fsel.papers") / "recorded" / record_name(study, corpus)


def record_text(record: Record) -> str:
    """Write a record as JSON, with a line for each row of its scores."""
    table = "folds" if "folds" in record else "at_equal_sizes"
    head = "".join(
        f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in record.items() if key != table
    )
    rows = ",\n".join(f"  {json.dumps(row)}" for row in record[table])
    return f'{{\n{head} "{table}": [\n{rows}\n ]\n}}\n'


def read_record(data: bytes) -> Record:
    """Read a record of any version, and bring it up to the present one."""
    record = json.loads(data)
    if record["format_version"] > FORMAT_VERSION:
        raise InputError("This record was written by a newer fsel. Update fsel to open it.")
    if record["format_version"] == 1:
        record["spec"] = to_saved(_spec_of_format_1(record))
    if record["format_version"] <= 2:
        record |= {key: with_tokens_of_release_0_1(record[key]) for key in ("spec", "preprocessing")}
    return record | {"format_version": FORMAT_VERSION}


def spec_of(record: Record) -> Spec:
    return from_saved(record["spec"])


def result_of(record: Record) -> Result:
    if "pairs" in record:
        return comparison_from_rows(record["folds"], record["pairs"], record["n_folds"])
    return ensemble_from_rows(record["folds"], record["n_folds"])


def _spec_of_format_1(record: Record) -> Spec:
    """Gather the settings that version 1 held in pieces. Its language and min_df follow from the others."""
    saved = record["preprocessing"] | {"language": None, "min_df": None}
    saved["corpus"] = "20ng" if record["corpus"] == NO_HEADERS else record["corpus"]
    saved |= {"folds": record["n_folds"], "seed": record["seed"], "group_duplicates": False}
    if "pairs" in record:
        return from_saved(saved | record["settings"] | {"all_terms": False})
    variants = record["settings"]
    ensemble = variants[WHOLE] if WHOLE in variants else variants[str(EnsembleSettings.n_features_per_class)]
    saved |= {key: ensemble[declared.name] for key, declared in settings_of(EnsembleSettings).items()}
    return from_saved(saved | {"sweep": None if WHOLE in variants else "terms"})
