"""The baseline: the settings that Explore holds a what-if against.

It has no decisions of a review. Those are corrections and no what-if, so both sides get the present ones.
"""

from dataclasses import asdict

from fsel.study import parts
from fsel.study.sections import EDITS
from fsel.study.spec import Spec


def usual_baseline(spec: Spec) -> Spec:
    """Return the same settings with no ban and no pin."""
    return spec.change(banned=(), pinned=(), decisions=())


def with_methods_of(baseline: Spec, spec: Spec) -> Spec:
    """Give a baseline the methods of ``spec``. It keeps its bans, pins, edits and preprocessing."""
    its_own = {key: baseline[key] for key in ("banned", "pinned", *EDITS)}
    if baseline["where"] and not spec["date_order"]:
        its_own["date_order"] = baseline["date_order"]
    return spec.change(**its_own, **asdict(baseline.preprocessing)).normalized()


def differences(baseline: Spec, spec: Spec) -> list[str]:
    """List the keys of the settings that differ, and that bear on the selection or its score."""
    keys = parts.selection_score(baseline).differences(parts.selection_score(spec))
    return [key for key in keys if key not in ("selectors", "decisions", "date_order")]


def has_other_methods(baseline: Spec, spec: Spec) -> bool:
    """Tell whether a baseline has another selector, FEF or folds, as only one that was kept on purpose can."""
    return bool(differences(baseline, with_methods_of(baseline, spec)))
