"""Findings, as the commands print them."""

from typing import Any

from fsel.analysis.findings import Finding
from fsel.cli.options import as_flags


def finding_in_words(finding: Finding) -> str:
    """Write a finding for the terminal, with the flags of each remedy."""
    remedies = [
        f"Remedy: {remedy.words} ({as_flags(remedy.change)})."
        if remedy.change
        else f"Remedy: {remedy.words}."
        for remedy in finding.remedies
    ]
    return " ".join([finding.message, *remedies])


def finding_as_json(finding: Finding) -> dict[str, Any]:
    first, *others = (remedy.change for remedy in finding.remedies)
    return {"kind": finding.kind, "message": finding.message, "remedy": first, "other_remedies": others}
