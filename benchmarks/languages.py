"""Corpora in scripts without spaces: the first terms, and the small model against a model of characters."""

import argparse
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import fsel
from fsel.corpus.corpus import Corpus

SEEDS = range(3)


def accuracies(corpus: Corpus) -> dict[str, float]:
    """Train and test each kind of model on the same folds: five of them, cut in three ways."""
    labels, texts = np.array(corpus.labels), np.array(corpus.texts, object)
    is_right: dict[str, list[bool]] = {"fsel": [], "peer": []}
    for seed in SEEDS:
        for train, test in StratifiedKFold(5, shuffle=True, random_state=seed).split(texts, labels):
            training = corpus.subset(np.isin(np.arange(len(labels)), train))
            peer = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 2)), LinearSVC())
            models = {"fsel": fsel.train(training), "peer": peer.fit(texts[train], labels[train])}
            for name, model in models.items():
                is_right[name] += (model.predict(texts[test]) == labels[test]).tolist()
    return {name: float(np.mean(results)) for name, results in is_right.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for file in parser.parse_args().files:
        corpus = fsel.load(file)
        terms = fsel.select(fsel.vectorize(corpus), "vr", n_features=20)
        print(f"| `{file.name}` | {' '.join(terms)} |")
        guessing = max(corpus.classes.values()) / len(corpus.labels)
        scores = accuracies(corpus) | {"guessing": guessing}
        print(" | ".join(f"{name} {score:.1%}" for name, score in scores.items()), flush=True)


if __name__ == "__main__":
    main()
