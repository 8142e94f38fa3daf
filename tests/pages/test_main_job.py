"""A short job that uses every dependency. CI also runs it on their lowest and newest versions, by itself."""

import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib.resources import files
from pathlib import Path

import pandas as pd
import pytest
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import fsel
from fsel.cli import main
from fsel.corpus.catalogue.downloads import Archive, download
from tests.messages import support_messages
from tests.pages.driving import compared, go, pick_map, words

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("error::FutureWarning"),
    pytest.mark.filterwarnings("error::DeprecationWarning:fsel"),
]
SAMPLES = Path(__file__).parents[1] / "samples"
TEXTS = ["naïve café £5", "warm bread and soup", "the striker scored", "the keeper saved it"]


def test_files_are_read(tmp_path):
    table = pd.DataFrame({"text": TEXTS, "label": ["food", "food", "sport", "sport"]})
    table.to_csv(tmp_path / "a.csv", index=False, encoding="cp1252")
    table.to_excel(tmp_path / "a.xlsx", index=False)
    table.to_parquet(tmp_path / "a.parquet")
    for name in ("a.csv", "a.xlsx", "a.parquet"):
        assert fsel.load(tmp_path / name).texts == TEXTS
    assert len(fsel.load(SAMPLES / "old-excel.xls").classes) == 2
    assert "मौसम" in fsel.vectorize(fsel.load(SAMPLES / "hindi.csv")).terms


def test_a_download(tmp_path, monkeypatch):
    monkeypatch.setenv("FSEL_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=SAMPLES)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        path = download(Archive("clean.csv", (f"http://127.0.0.1:{server.server_port}/clean.csv",), None, 1))
        server.shutdown()
    assert path.read_bytes() == (SAMPLES / "clean.csv").read_bytes()
    assert main(["fetch", "scipy-docs"]) == 0


def test_select_compare_and_the_ensemble(capsys):
    corpus = fsel.load("scipy-docs")
    matrix = fsel.vectorize(corpus)
    model = make_pipeline(fsel.Vectorizer(), fsel.ALOFT(), MultinomialNB()).fit(corpus.texts, corpus.labels)
    assert set(model[:-1].get_feature_names_out()) == set(fsel.select(matrix))
    result = fsel.compare(
        matrix, ["aloft", "residual", "l1"], classifiers=["nb", "knn", "svm", "lr"], folds=2
    )
    assert result.folds.micro_f1.min() > 0.6
    for workers, setting in ((1, "paper"), (2, "quick")):
        flags = (
            f"--setting {setting} --ensemble-fefs chi --n-features-per-class 20 --folds 2 "
            f"--workers {workers} --json"
        )
        assert main(["ensemble", "scipy-docs", *flags.split()]) == 0
        assert json.loads(capsys.readouterr().out)["summary"][0]["accuracy"] > 0.8


def test_train_predict_and_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = support_messages()
    rows.to_parquet("rows.parquet")
    assert (
        main(["train", "rows.parquet", "--time-column", "date", "--classifier", "svm", "-o", "model.json"])
        == 0
    )
    assert main(["predict", "model.json", "rows.parquet", "-o", "labelled.csv"]) == 0
    assert (pd.read_csv("labelled.csv").predicted_label == rows.label).mean() > 0.8
    assert (
        main(["report", "rows.parquet", "--group-column", "author", "--workers", "1", "-o", "report.html"])
        == 0
    )


def test_the_dashboard(visit):
    app = visit("explore", corpus="toy", fef="s", seed="11")
    assert pick_map(app)["n"] == 4
    assert "Using 5 folds" in words(compared(app))
    for page in ("corpus", "apply", "class_specific", "papers"):
        assert not go(app, page).error
    assert (files("plotly") / "package_data" / "plotly.min.js").is_file()
