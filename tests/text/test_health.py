import fsel
from fsel.analysis.health import check_health
from fsel.corpus.corpus import Corpus


def findings(corpus, **options):
    return {finding.kind: finding for finding in check_health(corpus, fsel.vectorize(corpus, **options))}


def test_a_clean_corpus_has_none(samples):
    assert findings(fsel.load(samples / "clean.csv")) == {}


def test_tiny_empty_and_conflicting_by_hand():
    found = findings(Corpus("test", list("aabbc"), ["tea", "Tea!", "tea", "the", "milk"]))
    assert found["tiny-classes"].remedies[0].change == {"drop_classes": ["c"]}
    assert found["empty-documents"].rows == [3]
    assert "ceiling of 80.0%" in found["duplicates"].message


def test_the_same_terms_are_told_from_the_same_text():
    reordered = findings(Corpus("test", list("aabb"), ["hot tea", "tea, hot", "milk", "cold milk"]))
    assert (
        "1 document has the same terms as an earlier one, but not the same text."
        in reordered["duplicates"].message
    )
    copied = findings(Corpus("test", list("aabb"), ["hot tea", "hot tea", "milk", "cold milk"]))
    assert "and 1 is a copy of its text." in copied["duplicates"].message


def test_a_giveaway_is_found_whatever_it_is_called():
    texts = [
        f"Desk: {desk}\nDay: d{'abc'[i % 3]}\n\nstory w{'abcdefg'[i % 7]}"
        for desk in ("north", "south")
        for i in range(20)
    ]
    corpus = Corpus("test", list("a" * 20 + "b" * 20), texts)
    assert "“Desk:”" in findings(corpus)["giveaway-header"].message
    assert findings(corpus)["giveaway-terms"].remedies[0].change == {"banned": ["north", "south"]}
    assert not {"giveaway-header", "giveaway-terms"} & set(findings(corpus, strip_headers=True))


def test_the_benchmarks_known_faults(benchmark_corpus):
    assert "“Newsgroups:”" in findings(benchmark_corpus("20ng"))["giveaway-header"].message
    assert (
        "ceiling of 90.5%" in findings(benchmark_corpus("reuters10"))["duplicates"].message
    )  # 9,035 stories in 9,980 rows


def test_no_remedy_is_offered_that_would_leave_one_class():
    found = findings(Corpus("test", list("aab"), ["tea", "milk", "the"]))
    assert (found["tiny-classes"].remedies[0].change, found["empty-documents"].remedies[0].change) == ({}, {})


def test_latex_and_paths_are_no_escapes():
    texts = [r"the \theta and \nabla of \rho \times two", r"it is in C:\temp\new\reports"] * 5
    assert "escapes" not in findings(Corpus("test", list("ab" * 5), texts))


def test_escapes_are_found_where_no_word_is_whole():
    assert "“café”" in findings(Corpus("test", list("ab"), [r"Menu:\ncafé", "tea"]))["escapes"].message
