from collections import Counter

import pytest
import Stemmer
from sklearn.feature_extraction.text import CountVectorizer

import fsel
from fsel.corpus.corpus import Corpus
from fsel.text.excerpts import excerpt


def counts(*texts, **options):
    matrix = fsel.vectorize(Corpus("test", [str(i % 2) for i in range(len(texts))], list(texts)), **options)
    return [{matrix.terms[t]: n for t, n in zip(row.indices, row.data, strict=True)} for row in matrix.X]


def test_the_paper_preset_equals_countvectorizer_with_porter():
    corpus = fsel.load("scipy-docs")
    texts = [text.encode("ascii", "ignore").decode() for text in corpus.texts]
    words = CountVectorizer(token_pattern="[a-z]{2,}", stop_words="english").build_analyzer()
    peer = CountVectorizer(analyzer=lambda text: Stemmer.Stemmer("porter").stemWords(words(text)), min_df=2)
    expected, matrix = (
        peer.fit_transform(texts),
        fsel.vectorize(Corpus("ascii", corpus.labels, texts), "paper"),
    )
    assert matrix.stems == peer.get_feature_names_out().tolist()
    assert (expected != matrix.X).nnz == 0


def test_batches_join_up(monkeypatch):
    monkeypatch.setattr("fsel.text.word_stream.BATCH_CHARACTERS", 5)
    assert counts("goal goal", "", "bread goal") == [{"goal": 2}, {}, {"bread": 1, "goal": 1}]


def test_a_stem_is_shown_as_its_most_common_word():
    assert counts("Running runs", "running the CAFÉ cafe\u0301") == [
        {"running": 2},
        {"running": 1, "café": 2},
    ]


def test_options():
    assert counts("red wine is red", "wine", word_pairs=True) == [
        {"red": 2, "wine": 1, "red wine": 1, "wine red": 1},
        {"wine": 1},
    ]
    assert counts("<p>fish&amp;chips</p>", "<script>var go</script>tea", strip_html=True) == [
        {"fish": 1, "chips": 1},
        {"tea": 1},
    ]
    assert counts("From: ann\nSubject: long\n line\n\ntea", "Warning: wet", strip_headers=True) == [
        {"tea": 1},
        {"warning": 1, "wet": 1},
    ]
    assert counts("Tea milk", "tea", stop_words=["TEA"]) == [{"milk": 1}, {}]
    assert counts("tea milk", "tea", "the", min_df=2, drop_empty=True) == [{"tea": 1}, {"tea": 1}]
    assert counts("the cats", "cat", language="none") == [{"the": 1, "cats": 1}, {"cat": 1}]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("german", "Der Hund und die Katze sind in dem Garten, aber wir bleiben hier"),
        ("french", "Le chien et le chat sont dans le jardin, mais nous restons ici"),
        ("spanish", "El perro y el gato están en el jardín, pero nosotros nos quedamos aquí"),
        ("russian", "Собака и кошка были в саду, но мы уже не там"),
        ("english", "The dog and the cat are in the garden, but we stay here"),
        ("english", "striker goal keeper"),
    ],
)
def test_language_guess(language, text):
    assert fsel.vectorize(Corpus("test", ["a", "b"], [text, text])).preprocessing.language == language


@pytest.mark.parametrize(
    ("texts", "options", "words"),
    [
        (("the", "and"), {}, "stop words"),
        (("tea", "milk"), {"min_df": 2}, "none occurs in 2 documents"),
        (("<br>", "<hr>"), {"strip_html": True}, "stripping"),
    ],
)
def test_the_step_that_removed_the_last_term_is_named(texts, options, words):
    with pytest.raises(fsel.InputError, match=words):
        counts(*texts, **options)


def test_new_text_and_excerpts_follow_the_stems():
    corpus = Corpus("test", ["a", "b"], ["Goals, goalie and a goal", "bread"])
    matrix = fsel.vectorize(corpus)
    assert Counter(
        dict(zip(matrix.stems, matrix.count("GOALS goal pizza").toarray()[0], strict=True))
    ) == Counter(goal=2)
    goal = matrix.find("goals")
    pieces = [("", None), ("Goals", goal), (", goalie and a ", None), ("goal", goal), ("", None)]
    assert excerpt(corpus, matrix, 0, [goal], 99) == pieces


def test_an_excerpt_does_not_light_a_stop_word_that_shares_a_stem():
    corpus = Corpus("test", ["a", "b"], ["Call me, I called", "bread"])
    matrix = fsel.vectorize(corpus, "paper")
    pieces = excerpt(corpus, matrix, 0, [matrix.find("called")], 99)
    assert [text for text, term in pieces if term is not None] == ["called"]
