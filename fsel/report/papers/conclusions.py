"""What a study's records say."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from fsel.wording import counted

HELD, IN_PART, FAILED = "Held", "Held in part", "Did not hold"


@dataclass(frozen=True)
class Claim:
    """Something that a paper says, and how it fared."""

    statement: str
    outcome: str
    evidence: str


@dataclass(frozen=True)
class Conclusions:
    answers: dict[str, str]  # a question, and its answer in a sentence or two
    tables: dict[str, pd.DataFrame]
    claims: tuple[Claim, ...] = ()


def outcome_of(checks: Iterable[bool]) -> str:
    """Say that a claim held if all its checks passed, held in part if some did, and else did not hold."""
    passed = list(checks)
    if all(passed):
        return HELD
    return IN_PART if any(passed) else FAILED


def tally(claims: list[Claim]) -> str:
    """Say how many of the claims held, held in part and did not hold."""
    held, in_part, failed = (
        sum(claim.outcome == outcome for claim in claims) for outcome in (HELD, IN_PART, FAILED)
    )
    total = counted(len(claims), "claim")
    return f"Of {total} in the two papers, {held} held, {in_part} held in part and {failed} did not."
