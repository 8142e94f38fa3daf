"""Keywords against CountVectorizer and Scattertext, and a change of classes on Words against a bare rerun.

Scattertext needs an older SciPy than fsel, so uv runs it in an environment of its own.
"""

import json
import subprocess
import sys
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

import fsel
from benchmarks.measuring import ratio, seconds
from benchmarks.pick_map import bare_rerun, milliseconds
from benchmarks.serving import PROJECTOR, chromium, serve, settle
from fsel.analysis.keywords.candidates import with_phrases, word_candidates
from fsel.analysis.keywords.finding import find_keywords
from fsel.corpus.corpus import Corpus

SHUFFLES = 100

# Its quickest parser, which gives words and word pairs, and its version of fsel's z for each class.
SCATTERTEXT = """
import json, sys, time
import pandas as pd, scattertext as st
frame = pd.DataFrame(json.load(sys.stdin))
start = time.perf_counter()
corpus = st.CorpusFromPandas(frame, category_col="label", text_col="text", nlp=st.whitespace_nlp_with_sentences).build()
counts = corpus.get_term_freq_df("")
total = counts.sum(axis=1)
for label in counts:
    st.LogOddsRatioInformativeDirichletPrior(total, 200, "none").get_scores(counts[label], total - counts[label])
print(time.perf_counter() - start)
"""


def scattertext_seconds(corpus: Corpus) -> float:
    """Time Scattertext from the texts to each class's scores. Its start and its imports are not counted."""
    command = [
        sys.executable,
        "-m",
        "uv",
        "run",
        "--quiet",
        "--no-project",
        "--isolated",
        "--with",
        "scattertext,six",
    ]
    documents = json.dumps({"text": corpus.texts, "label": corpus.labels})
    ran = subprocess.run(
        [*command, "python", "-c", SCATTERTEXT],
        input=documents,
        text=True,
        stdout=subprocess.PIPE,
        check=True,
    )
    return float(ran.stdout)


def change_of_classes(browser: Any, name: str, classes: list[str]) -> float:
    """Give the median milliseconds from choosing another class to the paint of its chart."""
    with serve() as (url, _):
        page = browser.new_page(viewport=PROJECTOR)
        settle(page, lambda: page.goto(f"{url}/words?corpus={name}"))
        settle(page, page.get_by_role("button", name="One against another").click)
        menu = page.get_by_label("The other side")
        first = page.get_by_label("One side").evaluate("(menu) => menu.selectedOptions[0].text")

        def choose(other: str) -> None:
            menu.evaluate(
                """(menu, text) => {
                  menu.value = [...menu.options].find((option) => option.text === text).value;
                  menu.click();
                  menu.dispatchEvent(new Event("change"));
                }""",
                other,
            )

        others = [other for other in classes if other != first][:12]
        times = [
            milliseconds(page, ".picture", f"in “{other[:20]}[^”]*” →", partial(choose, other))
            for other in others
        ]
        page.close()
    return float(np.median(times))


def shuffles_with_a_keyword(corpus: Corpus) -> int:
    """Count the runs with shuffled labels in which anything is listed. A stand-in would be a keyword first."""
    candidates = with_phrases(word_candidates(fsel.vectorize(corpus)))
    matrix, listed = candidates.matrix, 0
    for seed in range(SHUFFLES):
        shuffled = replace(matrix, y=np.random.default_rng(seed).permutation(matrix.y))
        listed += not find_keywords(replace(candidates, matrix=shuffled)).table.empty
    return listed


def main() -> None:
    news, banking = fsel.load("20ng-bydate"), fsel.load("banking77")
    own = {corpus.name: seconds(partial(fsel.keywords, corpus), 2) for corpus in (news, banking)}
    counting = seconds(partial(CountVectorizer(ngram_range=(1, 3)).fit_transform, news.texts))
    ratio("Keywords of `20ng-bydate`", own[news.name], "`CountVectorizer(ngram_range=(1, 3))`", counting)
    for corpus in (news, banking):
        ratio(f"Keywords of `{corpus.name}`", own[corpus.name], "Scattertext", scattertext_seconds(corpus))

    with chromium() as browser:
        bare = bare_rerun(browser)
        for corpus in (news, banking):
            spent = change_of_classes(browser, corpus.name, list(corpus.classes))
            what = f"Another class on `{corpus.name}`"
            print(f"| {what} | {spent:.0f} ms | a bare rerun | {bare:.0f} ms | {spent / bare:.2f}× |")
    for corpus in (news, banking):
        print(
            f"Shuffled, {corpus.name} has a keyword in {shuffles_with_a_keyword(corpus)} runs of {SHUFFLES}."
        )


if __name__ == "__main__":
    main()
