import pickle

import numpy as np
import pandas as pd
import pytest
import Stemmer
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import fsel
from fsel.settings import settings_of
from fsel.text.preprocessing import Preprocessing

OPTIONS = [{}, {"preset": "paper", "min_df": 3}, {"word_pairs": True, "stem": False, "stop_words": ["array"]}]


@pytest.fixture(scope="module")
def corpus():
    return fsel.load("scipy-docs")


@pytest.mark.parametrize("options", OPTIONS)
def test_a_pipeline_on_raw_texts_selects_what_select_does(corpus, options):
    model = make_pipeline(fsel.Vectorizer(**options), fsel.ALOFT(), MultinomialNB())
    model.fit(corpus.texts, corpus.labels)
    matrix = fsel.vectorize(corpus, **options)
    assert model[0].get_feature_names_out()[model[1].selected_].tolist() == fsel.select(matrix)
    assert set(model[:-1].get_feature_names_out()) == set(fsel.select(matrix))
    assert (model[0].transform(corpus.texts) != matrix.X).nnz == 0


def test_a_pipeline_on_raw_texts_scores_what_compare_does(corpus, docs):
    model = make_pipeline(fsel.Vectorizer(), fsel.ALOFT(), MultinomialNB())
    expected = cross_val_score(
        model, corpus.texts, corpus.labels, cv=StratifiedKFold(3, shuffle=True, random_state=0)
    )
    assert fsel.compare(docs, ["aloft"], folds=3).folds.micro_f1.tolist() == pytest.approx(expected)


def test_new_texts_are_counted_as_by_countvectorizer(corpus):
    texts = [text.encode("ascii", "ignore").decode() for text in corpus.texts]
    words = CountVectorizer(token_pattern="[a-z]{2,}", stop_words="english").build_analyzer()
    peer = CountVectorizer(analyzer=lambda text: Stemmer.Stemmer("porter").stemWords(words(text)), min_df=2)
    own = fsel.Vectorizer("paper").fit(texts[::2])
    assert own.vocabulary_ == peer.fit(texts[::2]).vocabulary_
    assert (own.transform(texts[1::2]) != peer.transform(texts[1::2])).nnz == 0


def test_an_unknown_word_breaks_a_pair_and_a_text_may_have_no_term():
    vectorizer = fsel.Vectorizer(word_pairs=True).fit(["red wine"])
    assert vectorizer.get_feature_names_out().tolist() == ["red", "wine", "red wine"]
    texts = ["red, the wines", "red French wine", ""]
    assert vectorizer.transform(texts).toarray().tolist() == [[1, 1, 1], [1, 1, 0], [0, 0, 0]]
    for text in ("", "the", "pizza", "42"):
        assert vectorizer.transform([text]).toarray().tolist() == [[0, 0, 0]]


def test_it_behaves_as_an_estimator():
    texts, labels = pd.Series(["late goal", "own goals", "warm bread", "bread rolls"] * 2), list("ssff" * 2)
    vectorizer = fsel.Vectorizer(stop_words=["late"])
    assert set(vectorizer.get_params()) == set(settings_of(Preprocessing))
    with pytest.raises(NotFittedError):
        clone(vectorizer).transform(texts)
    copy = pickle.loads(pickle.dumps(vectorizer.fit(iter(texts))))
    assert (copy.transform(np.array(texts)) != vectorizer.fit_transform(texts)).nnz == 0
    search = GridSearchCV(
        make_pipeline(vectorizer, MultinomialNB()), {"vectorizer__stem": [True, False]}, cv=2
    )
    assert search.fit(texts, labels).predict(["a goal"]).tolist() == ["s"]


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ("one text", "not a str"),
        (pd.DataFrame({"text": ["tea"]}), "or a column such as"),
        (["tea", None], "item at index 1 is None"),
        ([], "no texts"),
    ],
)
def test_what_is_not_a_list_of_texts_is_refused(texts, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.Vectorizer().fit(texts)
