"""Made-up support messages, with the other columns that an export has."""

import numpy as np
import pandas as pd

TOPICS = {
    "card": "card pin chip swallowed expired contactless plastic magnetic",
    "refund": "refund returned money merchant cancelled receipt credit shop",
    "transfer": "transfer abroad recipient iban wire sent pending salary",
}
FILLER = "hello please thanks help today account problem question urgent morning phone customer"


def support_messages(count=300, seed=0):
    """Each has two words of its own topic, two of any topic, and three of none."""
    random = np.random.default_rng(seed)
    labels = random.choice(list(TOPICS), count)
    any_topic = " ".join(TOPICS.values())

    def text(label):
        drawn = [(TOPICS[label], 2), (any_topic, 2), (FILLER, 3)]
        return " ".join(word for words, n in drawn for word in random.choice(words.split(), n))

    days = pd.Timestamp("2025-01-01") + pd.to_timedelta(random.integers(0, 100, count), "D")
    return pd.DataFrame(
        {
            "id": [f"{number:03}" for number in range(count)],
            "text": [text(label) for label in labels],
            "label": labels,
            "date": days.strftime("%Y-%m-%d"),
            "author": [f"customer {number}" for number in random.integers(0, 40, count)],
            "split": random.choice(["train", "test"], count, p=[0.7, 0.3]),
        }
    )


WRONG_LABELS = (10, 60, 110, 160, 210)


def mislabelled_messages():
    """Those rows are plainly about cards, and are labelled as refunds."""
    rows, words = support_messages(), TOPICS["card"].split()
    for number, row in enumerate(WRONG_LABELS):
        rows.loc[row, ["text", "label"]] = [" ".join(words[:number] + words[number + 1 :]), "refund"]
    return rows
