import io

import pandas as pd
from sklearn.datasets import load_svmlight_file

from fsel.csv_files import csv_bytes
from fsel.report.svmlight import svmlight_bytes


def test_formulas_stay_text():
    table = pd.DataFrame({"label": ["=1+1", "@x", " +a", "-1", "café"], "score": [-0.5] * 5})
    lines = csv_bytes(table).decode("utf-8").splitlines()
    assert lines == ["\ufefflabel,score", "'=1+1,-0.5", "'@x,-0.5", "' +a,-0.5", "-1,-0.5", "café,-0.5"]


def test_sklearn_reads_the_reduced_matrix(toy):
    X, y = load_svmlight_file(io.BytesIO(svmlight_bytes(toy, [3, 8, 0, 4])))
    assert X.toarray()[:3].tolist() == [[0, 0, 0, 0], [1, 0, 0, 1], [1, 1, 1, 0]]
    assert y.tolist() == [1] * 5 + [2] * 8
