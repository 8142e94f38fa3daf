from urllib.parse import parse_qs, urlencode

from hypothesis import given, settings

from fsel.corpus.reading import ReadOptions
from fsel.storage.experiment import Experiment, dumps, loads
from fsel.study import parts
from fsel.study.links import from_query, to_query
from fsel.study.spec import SETTINGS, Spec
from tests.study.specs import specs


@settings(max_examples=300)
@given(specs())
def test_a_spec_survives_the_url_and_the_experiment_file_whole(spec):
    query = parse_qs(urlencode(to_query(spec), doseq=True), keep_blank_values=True)
    assert from_query(query, Spec()) == (spec, [])
    reopened = loads(dumps(Experiment(spec, "corpus", "digest", 1, baseline=spec)).encode())
    assert reopened.spec == reopened.baseline == spec
    assert reopened.spec.key == spec.key


@given(specs(), specs())
def test_every_setting_and_the_digest_are_in_the_hash(one, other):
    for key in one.differences(other):
        assert one.change(**{key: other[key]}).key != one.key
    assert one.change(digest="0").key != one.key


def test_what_each_kind_of_work_leaves_out():
    """A setting that is not named here is part of the work's key."""

    def ignored(part):
        base = Spec().change(selector="vr", classifiers=("ensemble",))
        other = {key: ("?",) if declared.many else "?" for key, declared in SETTINGS.items()}
        other |= {"selector": "l1", "selectors": ("l1",), "reading": ReadOptions(header=True), "digest": "0"}
        return {
            key for key, value in other.items() if part(base.change(**{key: value})).key == part(base).key
        }

    ensemble = {"n_features_per_class", "setting", "prune", "prune_distance", "smote", "weighted"}
    ensemble |= {"ensemble_fefs", "ensemble_classifiers"}
    comparison = {"selectors", "fefs", "classifiers", "all_terms"}
    always = {"baselines", "sweep", "measure", "tested", "rival", "rival_features", "also_on"}
    always |= {"model", "model_terms", "find_class", "find_share", "by"}
    always |= {"date_order"}  # without a column of dates
    always |= {"word_list"}  # without that selector
    assert ignored(parts.comparison) == always - {"rival"}
    assert ignored(parts.model_search) == always | ensemble | comparison
    always |= {"test", "split_column", "time_column"}
    assert ignored(parts.selection_score) == always | ensemble | comparison
    assert ignored(parts.selection) == always | ensemble | comparison | {
        "folds",
        "seed",
        "group_duplicates",
        "group_column",
    }
    assert ignored(parts.ensemble) == always | comparison | {
        "selector",
        "fef",
        "n_features",
        "per_document",
        "pinned",
    }


def test_bad_parts_of_a_link_are_named_and_a_path_is_no_corpus():
    query = {"corpus": ["/data/x.csv"], "folds": ["1"], "fef": ["ig"], "stem": ["maybe"], "smote": ["nan"]}
    spec, notes = from_query(query, Spec())
    assert spec == Spec().change(fef="ig")
    assert len(notes) == 4


def test_a_released_link_with_an_n_that_nothing_took_still_compares_at_equal_size():
    assert from_query({"selector": ["aloft"], "n_features": ["5"]}, Spec())[0] == Spec()
