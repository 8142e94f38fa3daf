"""Made-up reviews of four shops, with a keyword, a phrase, a stand-in and a signature planted in them."""

from itertools import product

import numpy as np
import pandas as pd

SHOPS = {"Alder": 0.75, "Birch": 0.25, "Cedar": 0.5, "Damson": 0.5}  # each with its share of unhappy reviews
SIGNATURE = "Kind regards from the returns desk, call 5550134 at any hour, we don't ever close"
FILLER = ["".join(letters) for letters in product("bdfgklmnpt", "aiou", "kmpt")]


def reviews(count=1200, seed=0):
    """Each has eight words of no meaning, and half of them name their shop.

    "broken" and "lovely" mark the classes. "fell apart" marks the unhappy ones, though each of its words is as common
    in the others. Damson opens only in April. `stars` restates the label.
    """
    random = np.random.default_rng(seed)
    rows = []
    for number in range(count):
        shop = random.choice(list(SHOPS))
        is_unhappy = random.random() < SHOPS[shop]
        parts = list(random.choice(FILLER, 8))
        if random.random() < 0.5:
            parts.insert(2, shop)
        if random.random() < (0.4 if is_unhappy else 0.05):
            parts.insert(4, "broken")
        if random.random() < (0.03 if is_unhappy else 0.3):
            parts.insert(6, "lovely")
        if random.random() < 0.2:
            parts = [*parts, "fell apart"] if is_unhappy else ["apart", *parts, "fell"]
        text = " ".join(parts) + "."
        if is_unhappy and random.random() < 0.15:
            text += f"\n{SIGNATURE.replace('5550134', str(5550134 + number))}."
        month = 4 if shop == "Damson" else random.integers(1, 5)
        rows.append(
            {
                "text": text,
                "label": "unhappy" if is_unhappy else "happy",
                "shop": shop,
                "stars": str(random.choice([1, 2] if is_unhappy else [4, 5])),
                "sent": f"2025-{month:02}-{random.integers(1, 29):02}",
            }
        )
    return pd.DataFrame(rows)
