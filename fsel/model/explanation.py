"""Why a text got its label."""

from dataclasses import dataclass
from html import escape
from typing import Any

from fsel.wording import quoted, rate

_TINTS = {True: "#2179bd", False: "#d55e00"}  # for the label, and against it


@dataclass(frozen=True, repr=False)
class Explanation:
    """The result of `Model.explain`.

    ``words`` has each of the model's terms in the text, with how far it raises the label's score above the
    runner-up's. The strongest for the label comes first. Without any, the label is a guess, and ``confidence`` is 0.
    """

    label: Any
    confidence: float
    runner_up: Any
    runner_up_confidence: float
    words: dict[str, float]
    pieces: list[tuple[str, float | None]]  # the text, with the weight of each word that counted

    def __repr__(self) -> str:
        return self.sentence()

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self.sentence())}</p>{self.lit_text()}</div>'

    def sentence(self) -> str:
        if not self.words:
            return (
                f"This text has none of the model's terms, so there is nothing to go on. {quoted([self.label])} "
                "would only be a guess."
            )
        sentence = (
            f"{quoted([self.label])}, with a confidence of {_sure(self.confidence)}. The runner-up is "
            f"{quoted([self.runner_up])}, with {rate(max(self.runner_up_confidence, 1e-9))}."
        )
        if self.runner_up_confidence > self.confidence:
            sentence += " The less likely class wins, because the model is set to find a share of one class."
        elif max(self.words.values()) <= 0:
            sentence += " No word favours the winner: it is the likelier class to begin with."
        return sentence

    def lit_text(self) -> str:
        """Write the text as HTML, with the words that counted lit up.

        A word for the label is bold on blue, and one for the runner-up has a wavy line on orange.
        """
        strongest = max((abs(weight) for _, weight in self.pieces if weight), default=1)
        parts = []
        for text, weight in self.pieces:
            if weight is None:
                parts.append(escape(text))
                continue
            tint = f"{_TINTS[weight > 0]}{round(40 + 90 * abs(weight) / strongest):02x}"
            cue = "font-weight: 700" if weight > 0 else "text-decoration: underline wavy"
            style = f"background: {tint}; color: inherit; padding: 0 0.15em; border-radius: 0.2em; {cue}"
            parts.append(f'<mark style="{style}">{escape(text)}</mark>')
        return f"<p>{''.join(parts)}</p>"


def _sure(confidence: float) -> str:
    """Write a confidence as a percentage, but never as 100%. No model is certain, though a float may round to that."""
    return "over 99.9%" if confidence > 0.999 else rate(confidence)
