"""A `Setup` as the parameters of a URL, and a `Work` as the content of a workspace's item."""

import json
from dataclasses import replace
from functools import lru_cache
from operator import eq
from urllib.parse import parse_qs, urlencode

from fsel.study import links
from fsel.study.links import Query
from fsel.study.sections import UPLOAD, is_file_id
from fsel.study.spec import Spec
from fsel.visitor.baseline import differences, usual_baseline
from fsel.visitor.setup import CORPUS_FILE, SIDE_FILES, Setup
from fsel.visitor.work import UNDO_STEPS, Work

BASELINE, BASELINE_FIXED, NEW_READING = "baseline", "baseline_fixed", "new_reading"
# NEW_READING has the options for reading the file to label.
PARAMETERS = (*links.PARAMETERS, BASELINE, BASELINE_FIXED, CORPUS_FILE, *SIDE_FILES, NEW_READING)
_OPENED_FROM, _SHARED_DECISIONS = "opened_from", "shared_decisions"  # in a workspace only
_HISTORY = ("earlier", "undone", "set_aside")


def to_link(setup: Setup) -> Query:
    """Write a setup for the address bar. The baseline is left out if it is the usual one."""
    link = links.to_query(setup.spec)
    if is_file_id(setup.corpus):
        link |= {"corpus": [UPLOAD], CORPUS_FILE: [setup.corpus]}
    if setup.baseline and (
        setup.is_baseline_fixed or differences(setup.baseline, usual_baseline(setup.spec))
    ):
        link[BASELINE] = _as_one_value(setup.baseline)
    if setup.is_baseline_fixed:
        link[BASELINE_FIXED] = ["1"]
    link |= {role: [file_id] for role in SIDE_FILES if (file_id := setup.file(role))}
    if overrides := setup.new_reading.overrides():
        link[NEW_READING] = [json.dumps(overrides)]
    return link


def from_link(link: Query, start: Spec) -> tuple[Setup, list[str]]:
    """Read a link's changes to ``start``, with a note on each part that makes no sense."""
    spec, notes = links.from_query(link, start)
    if spec["corpus"] == UPLOAD and is_file_id(file_id := _last(link, CORPUS_FILE)):
        spec = spec.change(corpus=file_id).normalized()

    def inner_spec(parameter: str) -> Spec | None:
        if not (value := _last(link, parameter)):
            return None
        inner, inner_notes = links.from_query(parse_qs(value, keep_blank_values=True), start)
        notes.extend(inner_notes)
        return inner

    setup = Setup(spec, opened_from=inner_spec(_OPENED_FROM))
    setup = setup.with_baseline(inner_spec(BASELINE), is_fixed=_last(link, BASELINE_FIXED) == "1")
    for role in SIDE_FILES:
        if is_file_id(file_id := _last(link, role)):
            setup = setup.with_file(role, file_id)
    setup = replace(setup, new_reading=links.reading_from(link.get(NEW_READING), notes))
    return setup, list(dict.fromkeys(notes))


def work_bytes(work: Work) -> bytes:
    """Encode a corpus's work as JSON, with a link for each setup."""
    decisions = work.now.decisions
    content = {name: [_step_link(setup, decisions) for setup in getattr(work, name)] for name in _HISTORY}
    return json.dumps({"now": _whole_link(work.now), **content}).encode()


def work_from_bytes(link: Query, data: bytes) -> tuple[Work, list[str]]:
    """Decode a corpus's work, with notes on the setup in force. An older workspace has only the link."""
    content = json.loads(data) if data else {}
    now, notes = from_link(content.get("now", link), Spec())
    decisions = now.decisions
    history = (tuple(_step_from(link, decisions) for link in content.get(name, ())) for name in _HISTORY)
    return Work(now, *history), notes


def _step_link(setup: Setup, decisions_now: tuple[str, ...]) -> Query:
    """Write a step of the history. Of a review's decisions, which may be thousands, it counts those still in force."""
    decisions = setup.decisions
    if not decisions:
        return _whole_link(setup)
    shared = min(len(decisions), len(decisions_now))
    if decisions[:shared] != decisions_now[:shared]:
        shared = list(map(eq, decisions, decisions_now)).index(False)
    return _whole_link(setup) | {"decisions": list(decisions[shared:]), _SHARED_DECISIONS: [str(shared)]}


def _step_from(link: Query, decisions_now: tuple[str, ...]) -> Setup:
    """Read what `_step_link` wrote."""
    setup, _ = from_link(link, Spec())
    shared = decisions_now[: int(_last(link, _SHARED_DECISIONS) or 0)]
    return setup.with_decisions((*shared, *setup.decisions))


@lru_cache(4 * UNDO_STEPS)  # each action saves the whole history, of which one step is new
def _whole_link(setup: Setup) -> Query:
    """Write a link from which `from_link` gives back exactly the same setup."""
    specs = {BASELINE: setup.baseline, _OPENED_FROM: setup.opened_from}
    return to_link(setup) | {parameter: _as_one_value(spec) for parameter, spec in specs.items() if spec}


def _as_one_value(spec: Spec) -> list[str]:
    return [urlencode(links.to_query(spec), doseq=True)]


def _last(link: Query, parameter: str) -> str:
    return (link.get(parameter) or [""])[-1]
