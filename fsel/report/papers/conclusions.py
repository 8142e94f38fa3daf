"""What a study's records say."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Conclusions:
    answers: dict[str, str]  # a question, and its answer in a sentence or two
    tables: dict[str, pd.DataFrame]
