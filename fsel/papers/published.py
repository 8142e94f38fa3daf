"""The figures that the two papers print."""

from importlib.resources import files

import pandas as pd

# The class-specific paper's Tables 5.3 to 5.5: accuracy, precision and recall.
CLASS_SPECIFIC = {
    "20ng-bydate": {
        "knn": (0.75, 0.80, 0.75),
        "rf": (0.76, 0.74, 0.75),
        "svm": (0.76, 0.81, 0.75),
        "nb": (0.77, 0.80, 0.77),
        "lr": (0.54, 0.55, 0.54),
        "ensemble": (0.83, 0.86, 0.77),
    },
    "imdb": {
        "knn": (0.62, 0.75, 0.67),
        "rf": (0.70, 0.71, 0.71),
        "svm": (0.75, 0.80, 0.79),
        "nb": (0.76, 0.81, 0.75),
        "lr": (0.61, 0.65, 0.64),
        "ensemble": (0.85, 0.79, 0.77),
    },
    "reuters10": {
        "knn": (0.81, 0.81, 0.80),
        "rf": (0.81, 0.81, 0.81),
        "svm": (0.84, 0.85, 0.84),
        "nb": (0.85, 0.85, 0.85),
        "lr": (0.79, 0.78, 0.80),
        "ensemble": (0.90, 0.90, 0.89),
    },
}


def aloft_tables() -> pd.DataFrame:
    """ALOFT's Table 3 in per cent, with Table 4's marks. Its macro-F1 is fsel's ``paper_macro_f1``."""
    with (files("fsel.papers") / "aloft_tables.csv").open(encoding="utf-8") as stream:
        return pd.read_csv(stream).replace({"measure": {"macro_f1": "paper_macro_f1"}})
