"""The baseline that Explore holds a what-if against, and its place in a link."""

from collections.abc import Mapping
from dataclasses import asdict
from urllib.parse import parse_qs, urlencode

from fsel.study import links
from fsel.study.spec import Spec

PARAMETER = "baseline"


def usual_baseline(spec: Spec) -> Spec:
    """The same settings with no ban and no pin."""
    return spec.change(banned=(), pinned=())


def with_methods_of(baseline: Spec, spec: Spec) -> Spec:
    """So that the two differ only in bans, pins, dropped classes and preprocessing."""
    return spec.change(
        banned=baseline["banned"],
        pinned=baseline["pinned"],
        drop_classes=baseline["drop_classes"],
        **asdict(baseline.preprocessing),
    )


def differences(baseline: Spec, spec: Spec) -> list[str]:
    """The keys of the settings that differ, and that bear on the selection or its F1."""
    keys = baseline.for_scoring_the_selection().differences(spec.for_scoring_the_selection())
    return [key for key in keys if key != "selectors"]


def has_other_methods(baseline: Spec, spec: Spec) -> bool:
    return bool(differences(baseline, with_methods_of(baseline, spec)))


def to_query(baseline: Spec | None, spec: Spec, start: Spec) -> links.Query:
    """A link inside the link, unless the baseline is the usual one."""
    if baseline is None or not differences(baseline, usual_baseline(spec)):
        return {}
    return {PARAMETER: [urlencode(links.to_query(baseline, start), doseq=True)]}


def from_query(query: Mapping[str, list[str]], spec: Spec, start: Spec) -> tuple[Spec | None, list[str]]:
    if not query.get(PARAMETER):
        return None, []
    baseline, notes = links.from_query(parse_qs(query[PARAMETER][-1], keep_blank_values=True), start)
    return baseline.change(corpus=spec["corpus"], reading=spec["reading"]).normalized(), notes
