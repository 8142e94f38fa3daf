"""Words in every script, the debris that programs leave, and where each word is lit."""

import pandas as pd
import pytest

import fsel
from fsel.corpus.corpus import Corpus
from fsel.text.excerpts import excerpt
from fsel.text.language import guess_language
from fsel.text.locating import find_terms
from fsel.text.preprocessing import Preprocessing
from fsel.text.words import Words


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("chinese", "今天天气冷，足球比赛", "今天 天气 冷 足球 比赛"),
        ("japanese", "友達の財布", "友達 の 財布"),
        ("thai", "อาหารอร่อย ทำงาน ทํางาน", "อาหาร อร่อย ทำงาน ทำงาน"),
        ("lao", "ຂອບໃຈຫຼາຍ ຖະໜົນ ຖະຫນົນ", "ຂອບໃຈ ຫຼາຍ ຖະໜົນ ຖະໜົນ"),
        ("hebrew", 'ה"שירות" ח"כים', "ה שירות ח״כים"),
        ("korean", "비 안 온다, '사과'를 사과·배", "비 안 온다 사과 를 사과 배"),
        ("hindi", "न आया, हिंदी_भाषा", "न आया हिंदी_भाषा"),
        ("ukrainian", "м'ясо М’ЯСО мʼясо м`ясо 'слово' я", "м'ясо м'ясо м'ясо м'ясо слово я"),
        ("hebrew", 'ג\'ירפה ג׳ירפה צה"ל צה״ל "שלום"', "ג'ירפה ג'ירפה צה״ל צה״ל שלום"),
        ("none", "o'zbek oʻzbek ng'ombe", "o'zbek o'zbek ng'ombe"),
        ("catalan", "l'escola col·legi", "escola col·legi"),
        ("italian", "dell'acqua è", "dell acqua è"),
        ("english", "O'Brien's _very_ __init__ max_iter _don't_ 1_000", "o'brien very init max_iter do not"),
        ("vietnamese", "khoá khóa THUỶ thủy khoẻ hòan quý ý", "khóa khóa thủy thủy khỏe hoàn quý ý"),
        ("vietnamese", "hoặc hoạt xuyến khuỷu ngoài", "hoặc hoạt xuyến khuỷu ngoài"),
        ("french", "Zoé", "zoé"),
        ("persian", "كتاب کتاب علي علی على", "کتاب کتاب علی علی علی"),
        ("arabic", "كتاب کتاب علي علی على جمـــيل", "كتاب كتاب علي علي على جميل"),
        ("armenian", "ինչպե՞ս", "ինչպես"),
    ],
)
def test_words_of_each_script(language, text, words):
    assert Words(language).split(text) == words.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('&lt;A HREF="http://a.example/x" target=_blank&gt;oven&lt;/A&gt;', "oven"),
        ("&amp;lt;p&amp;gt;hot&lt;br /&gt;tea&lt;font face=&quot;MS Sans&quot;&gt;", "hot tea"),
        ("tea &lt;img src=x.gif alt=cut", "tea"),
        ("&lt;IBM&gt; rose, as x &lt; y and cats &gt; dogs", "ibm rose as and cats dogs"),
        ("the  quot;hose quot; doesn #39;t leak amp; drip lt;b gt;now", "the hose does not leak drip now"),
        (
            "cafeacute; na#239;ve, the result; camp; copy; done",
            "café naïve the result camp copy done",
        ),
        (r"b'It\xe2\x80\x99s hot\ntea \xf0\x9f\x98\x8d'", "it hot tea 😍"),
        (r"""[b"don't\tgo", b'caf\xc3\xa9\r\nbar']""", "do not go café bar"),
        (r"b'cut short\xe2\x80", "cut short"),
        (r"caf\u00e9 and caf\xe9", "café and café"),
        (r"the \theta of b's in C:\new", "the theta of in new"),
        (r"good\U0001f60d don\\xe2\\x80\\x99t caf\\u00e9s", "good 😍 do not cafés"),
        ("price &lt;5 and qty=2 fails, as x &lt;y and z = 3 does", "price and qty fails as and does"),
        ("&lt;!DOCTYPE html&gt;&lt;style&gt;p {color: red}&lt;/style&gt;&#x3C;div id=x&#x3E;tea", "tea"),
        ("the & quot ; hose & quot ;", "the hose"),
    ],
)
@pytest.mark.parametrize("strip_html", [False, True])
def test_no_debris_is_left(text, words, strip_html):
    settings = Preprocessing(language="english", strip_html=strip_html)
    assert settings.tokenizer.split(settings.clean(text)) == words.split()


@pytest.mark.parametrize(
    ("language", "text", "typed", "lit"),
    [
        ("chinese", "天气好，今天的天是蓝的", "天", ["天"]),
        ("thai", "ฉันทำงานและทํางาน", "ทำงาน", ["ทำงาน", "ทํางาน"]),
        ("japanese", "ｶﾗｵｹに行く", "カラオケ", ["ｶﾗｵｹ"]),
        ("korean", "준비 끝, 비 온다", "비", ["비"]),
        ("ukrainian", "«М’ясо», ясо", "м'ясо", ["М’ясо"]),
        ("vietnamese", "(Khoá) khóa, khoa", "khóa", ["Khoá", "khóa"]),
        ("persian", "اين كتاب،", "کتاب", ["كتاب"]),
        ("greek", "Ο ΔΡΟΜΟΣ.", "δρομος", ["ΔΡΟΜΟΣ"]),
        ("turkish", "İyi, IŞIK'ta", "ışık", ["IŞIK"]),
        ("french", "l’été, e\u0301te\u0301", "été", ["été", "e\u0301te\u0301"]),
        ("english", 'an &lt;A TITLE="an oven" HREF=x&gt;Oven&lt;/A&gt; oven@a.org', "oven", ["Oven"]),
        ("english", r"b'hot\ncaf\xc3\xa9\xe2\x80\x99s'", "café", [r"caf\xc3\xa9"]),
        ("english", "a quot;ﬁsh quot;, ﬁsh_cake", "fish", ["ﬁsh"]),
        ("english", "hot milk, hot the tea; tea", "hot tea", ["hot", "tea"]),
    ],
)
def test_the_letters_that_were_written_are_lit(language, text, typed, lit):
    settings = Preprocessing(language=language, stop_list="short", word_pairs=True)
    stem = " ".join(settings.stems(settings.tokenizer.split(typed)))
    assert [text[start:end] for start, end, _ in find_terms(text, {stem: 1}, settings)] == lit


def test_an_excerpt_is_the_text_as_it_was_written():
    corpus = Corpus("test", ["a", "b"], ["天气好，今天的天是蓝的！", "足球比赛"])
    matrix = fsel.vectorize(corpus)
    term = matrix.find("天")
    assert excerpt(corpus, matrix, 0, [term], 100) == [
        ("天气好，今天的", None),
        ("天", term),
        ("是蓝的！", None),
    ]


def test_characters_come_with_the_word_pairs_and_go_with_their_word():
    corpus = Corpus("test", ["a", "b"], ["房子，天气", "租房 tea"])
    assert fsel.vectorize(corpus).terms == ["tea", "天气", "房", "房子", "租"]
    matrix = fsel.vectorize(corpus, word_pairs=True)
    assert matrix.X[:, matrix.find("…房…")].toarray().tolist() == [[1], [1]]
    assert "…子天…" not in matrix.terms
    assert matrix.n_word_pairs == len(matrix.terms) - 5
    assert (matrix.transform(corpus.texts) != matrix.X).nnz == 0
    banned = {matrix.terms[column] for column in matrix.banned_columns(["天气"])}
    assert banned == {"天气", "房子 天气", "…天…", "…气…", "…天气…"}
    assert "…气…" not in fsel.vectorize(corpus, word_pairs=True, stop_words=["天气"]).terms


def test_a_model_knows_a_new_word_by_its_characters():
    frame = pd.DataFrame({"text": ["房子", "房价", "租房", "汽车", "车主", "火车"], "label": list("aaabbb")})
    explanation = fsel.train(fsel.load(frame)).explain("厨房")
    assert explanation.label == "a"
    assert [text for text, weight in explanation.pieces if weight] == ["房"]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("korean-one-syllable.csv", "korean"),
        ("yoruba-as-romanian.csv", "yoruba"),
        ("ukrainian-apostrophe.csv", "ukrainian"),
        ("german-opinions.csv", "german"),
        ("digits-only.csv", "english"),
        ("python-bytes.csv", "english"),
    ],
)
def test_the_language(samples, name, language):
    assert guess_language(fsel.load(samples / name).texts) == language


def test_a_language_without_a_name_here_is_not_stemmed():
    icelandic = ["Veðrið er mjög gott í dag", "Ég þarf að kaupa mjólk og brauð fyrir börnin"]
    assert fsel.Vectorizer().fit(icelandic).preprocessing_.language == "none"


def test_a_word_is_found_as_a_keyboard_types_it():
    matrix = fsel.vectorize(Corpus("test", ["a", "b"], ['צה"ל אמר', "מזג אוויר"]))
    assert matrix.terms[matrix.find('צה"ל')] == "צה״ל"
