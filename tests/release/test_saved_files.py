"""What release c8e5969 saved opens whole."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import fsel
from fsel.storage import experiment
from fsel.storage.workspace import Workspace
from fsel.study.data import count_terms

SAVED = Path(__file__).parent / "c8e5969"
PREDICTIONS = json.loads((SAVED / "predictions.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", PREDICTIONS["probabilities"])
def test_a_model_predicts_as_it_did_and_still_does_once_saved_again(name, tmp_path):
    """The texts have IDs, addresses, emoji and several scripts, so that a change to tokens would show."""
    fsel.load_model(SAVED / name).save(tmp_path / name)
    for path in (SAVED / name, tmp_path / name):
        found = fsel.load_model(path).predict_proba(PREDICTIONS["texts"])
        np.testing.assert_allclose(found, PREDICTIONS["probabilities"][name], atol=1e-12)


def test_a_model_of_pairs_of_characters_predicts_and_explains_as_it_did():
    saved = json.loads((SAVED / "predictions-unspaced.json").read_text(encoding="utf-8"))
    model = fsel.load_model(SAVED / "model-unspaced.json")
    np.testing.assert_allclose(model.predict_proba(saved["texts"]), saved["probabilities"], atol=1e-12)
    assert "".join(text for text, weight in model.explain("看足球比赛吧").pieces if weight) == "足球比赛"


def test_a_workspace_opens_with_its_runs_marked_as_earlier(tmp_path):
    workspace = Workspace(shutil.copytree(SAVED / "workspace", tmp_path / "workspace"))
    runs = workspace.runs()
    assert (len(runs), workspace.problems()) == (7, {})
    assert "Without card" in [run.name for run in runs]
    for run in runs:
        assert not run.is_current
        assert run.result().scores and not run.result().is_partial
        assert workspace.find_run(run.kind, run.spec).item.id == run.item.id


def test_an_experiment_opens_with_the_settings_that_give_its_results():
    opened = experiment.loads((SAVED / "experiment.json").read_bytes())
    assert not (opened.selection.is_current or opened.comparison.is_current)
    spec = opened.selection.spec
    corpus = fsel.load(SAVED / "tickets.csv", **vars(spec.corpus.reading))
    assert corpus.digest == opened.corpus_digest
    terms = fsel.select(count_terms(corpus, spec), **vars(spec.selection))
    assert tuple(terms) == opened.selection.result.terms
