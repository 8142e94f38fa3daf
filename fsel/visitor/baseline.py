"""The baseline: the settings that Explore holds a what-if against."""

from dataclasses import asdict

from fsel.study import parts
from fsel.study.spec import Spec


def usual_baseline(spec: Spec) -> Spec:
    """Return the same settings with no ban and no pin."""
    return spec.change(banned=(), pinned=())


def with_methods_of(baseline: Spec, spec: Spec) -> Spec:
    """Give a baseline the methods of ``spec``. It keeps its bans, pins, dropped classes and preprocessing."""
    return spec.change(
        banned=baseline["banned"],
        pinned=baseline["pinned"],
        drop_classes=baseline["drop_classes"],
        **asdict(baseline.preprocessing),
    )


def differences(baseline: Spec, spec: Spec) -> list[str]:
    """List the keys of the settings that differ, and that bear on the selection or its F1."""
    keys = parts.selection_score(baseline).differences(parts.selection_score(spec))
    return [key for key in keys if key != "selectors"]


def has_other_methods(baseline: Spec, spec: Spec) -> bool:
    """Tell whether a baseline has another selector, FEF or folds, as only one that was kept on purpose can."""
    return bool(differences(baseline, with_methods_of(baseline, spec)))
