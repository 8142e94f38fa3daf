from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fsel
from fsel.corpus.corpus import Corpus
from fsel.text.characters import Characters
from fsel.text.cleaning import JOINING_HYPHENS, UNESCAPING
from fsel.text.language import LANGUAGES
from fsel.text.locating import find_terms
from fsel.text.stop_lists import stop_words_of
from fsel.text.tokens import TOKENIZERS
from fsel.text.word_stream import split_corpus
from fsel.text.words import Words


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("english", "I can’t, won't and DIDN'T", "can not will not and did not"),
        ("english", "we've Ann's; they'd 'quote'", "we have ann they quote"),
        ("english", "it does n't, cannot, dont", "it does not can not do not"),
        ("french", "ce dont l'homme n'a qu'un", "ce dont homme ne que un"),
        ("english", "see:https://a.example/x?b=1&c=2 or www.example.org, bit.ly/a1", "see or"),
        ("english", 'nicehttp://t.co/x😍 <a href="http://a.example">home</a>', "nice 😍 href home"),
        ("english", "node.js/react, wow.. and/or", "node js react wow and or"),
        (
            "english",
            "caf&eacute; na&#239;ve &#xE9;t&amp;eacute; R&D&nbsp;don&#39;t &amp",
            "café naïve été do not",
        ),
        (
            "english",
            "C++ c#, F#. g++ MP3 4G 2024 x #tag a+b snake_case",
            "c++ c# f# g++ mp3 4g tag snake_case",
        ),
        ("english", "ok👍🏽👍 ❤️ 🇧🇷 👩‍🔧 Acme™ ©", "ok 👍 👍 ❤ 🇧🇷 👩‍🔧 acme"),
        ("turkish", "IŞIK Işık İYİ İyi Ankara'da", "ışık ışık iyi iyi ankara"),
        ("english", "İstanbul ISTANBUL", "istanbul istanbul"),
        ("chinese", "看https://a.example/x天气 好", "看 天气 好"),
    ],
)
def test_words(language, text, words):
    assert Words(language).split(text) == words.split()


PIECES = [
    *"abcIZ É e\u0301ß İﬁ14_-+#'’./\n\0天气ー मौस\u200d\xa0😀\ufe0f",
    "n't",
    "dont",
    "&amp;",
    "www.",
    "http://",
    *["b'", "`", "\\x41", "quot;", " #39;", "&lt;b&gt;", "a@b.cc", "12345", "oá", "м", "צ", '"', "น้ำ"],
]


@pytest.mark.parametrize(
    "tokenizer",
    [
        *(kind() for kind in TOKENIZERS.values()),
        Words("english", ("a", "14")),
        Words("turkish"),
        Words("french"),
        Words("vietnamese"),
        Characters(),
    ],
)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), min_size=1, max_size=6))
def test_the_fast_path_equals_one_text_at_a_time(tokenizer, texts):
    stream = split_corpus(texts, tokenizer)
    words, ends = stream.in_order()
    found = [[stream.words[word] for word in words[start:end]] for start, end in pairwise(ends)]
    assert found == [tokenizer.split(text) for text in texts]


SIGNAL = """not no never without nor good bad very but nicht kein keine nie ohne gut schlecht sehr ne pas jamais sans
    bien bon mal nunca sin bueno muy não nem sem bom muito non mai senza bene niet geen nooit zonder goed slecht"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_short_list_has_a_negation_or_an_opinion(language):
    signal = set(SIGNAL.split()) - ({"no"} if language == "portuguese" else set())  # there it is "in the"
    assert stop_words_of(LANGUAGES[language], "short").isdisjoint(signal)


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ({}, "bill mp3 not paid"),
        ({"stop_list": "full"}, "mp3 paid"),
        ({"stop_list": "none"}, "bill is mp3 not paid the"),
        ({"language": "polish"}, "bill is mp3 not paid the"),
        ({"keep_words": ["The", "404"]}, "404 bill mp3 not paid the"),
        ({"preset": "paper"}, "mp paid"),
        ({"preset": "paper", "stop_list": "short"}, "bill mp not paid"),
    ],
)
def test_stop_lists(options, terms):
    vectorizer = fsel.Vectorizer(**options).fit(["The mp3 bill 404 is not paid"])
    assert vectorizer.get_feature_names_out().tolist() == terms.split()


def test_an_unknown_stop_list_is_refused():
    with pytest.raises(fsel.InputError, match="short, full, none"):
        fsel.Vectorizer(stop_list="long").fit(["tea"])


def test_mending():
    assert UNESCAPING.apply(r"a\r\nb\\nc \ud83d\ude0d don\'t") == "a\n\nb\nc 😍 don't"
    assert JOINING_HYPHENS.apply("ket-\r\n tle, ov- en, pre- and post-war, Anglo-\nSaxon") == (
        "kettle, oven, pre- and post-war, Anglo-\nSaxon"
    )


def test_words_are_lit_as_they_were_written():
    settings = fsel.vectorize(Corpus("test", ["a", "b"], ["tea", "milk"])).preprocessing
    text = "It isn't C++/mp3 😡, caf&eacute;. http://a.example/not"
    marks = find_terms(text, dict.fromkeys(["not", "c++", "mp3", "😡", "café"], 1), settings)
    assert [text[start:end] for start, end, _ in marks] == ["isn't", "C++", "mp3", "😡", "caf&eacute;"]


def test_ids_and_mail_addresses_are_no_terms(samples):
    corpus = fsel.load(samples / "account-numbers.csv")
    private = [term for term in fsel.vectorize(corpus, tokens="words-and-ids").terms if not term.isalpha()]
    assert private
    terms = fsel.vectorize(corpus).terms
    assert not {*private, "example"} & set(terms)


def test_names_with_a_digit_stay_where_ids_go():
    text = "mp3 4g 1080p covid19 b2b GB4410022917 A1B2C3 jo.bloggs+x@mail.example.org @shop"
    corpus = Corpus("ids", ["a", "b"], [text, "spare"])
    terms = fsel.vectorize(corpus, language="none").terms
    assert set(terms) == {"mp3", "4g", "1080p", "covid19", "b2b", "shop", "spare"}


@pytest.mark.parametrize("address", ["jo.bloggs＠example.org", "иван@пример.рф", "sean.o’hara@example.org"])
def test_an_address_in_any_spelling_leaves_no_term(address):
    corpus = Corpus("mail", ["a", "b"], [f"write {address} today", "spare"])
    assert set(fsel.vectorize(corpus, language="none").terms) == {"write", "today", "spare"}
