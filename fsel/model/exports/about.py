"""What every export says about its model, and why a model may not suit one."""

from fsel.model.exports.plain_counts import needs_cutting
from fsel.model.file import ModelParts
from fsel.wording import counted, percent, quoted

CSV, SQL, HTML = ".csv", ".sql", ".html"
LEAST_AGREEMENT = 0.9
MOST_WEIGHTS = 5_000_000  # terms × classes, in SQL or HTML
_BAD_LUCK = 2  # disagreements, which say little in a handful of texts


def origin_sentence(model: ModelParts) -> str:
    """Say what a model does, what it learned from, and how often it is right."""
    origin = model.origin
    sentence = (
        f"This model gives a text one of {len(model.classes)} labels, by {counted(len(model.terms), 'term')}. "
        f"fsel trained it on {counted(origin.documents, 'document')} of {quoted([origin.corpus])}."
    )
    if held_out := model.held_out:
        sentence += (
            f" Its accuracy on unseen documents is {percent(held_out.accuracy)}, and always guessing the largest "
            f"class gets {percent(held_out.majority)}."
        )
    return sentence


def agreement_sentence(model: ModelParts) -> str:
    """Say how often an export gives the label that `Model.predict` gives."""
    forms = model.word_forms
    if model.preprocessing is None:
        return "It has the model's own terms and weights, so it always gives the same label as fsel."
    if not forms or not forms.n_checked:
        return "There were too few documents to check how often it gives the same label as fsel."
    return (
        f"It gives the same label as fsel for {percent(forms.n_agreeing / forms.n_checked)} of "
        f"{counted(forms.n_checked, 'document')} that were not used to list its word forms."
    )


def why_not(model: ModelParts, suffix: str) -> str:
    """Say why a form can't do a model justice, or give "" if it can."""
    forms = model.word_forms
    if model.preprocessing is None:
        return (
            ""
            if suffix == CSV
            else "It was trained on counts, so it has no way to read a text. Export it as CSV."
        )
    if forms is None:
        return (
            "It was saved without the forms of its words. Train it again, or list them from some texts with "
            "fsel export --texts FILE."
        )
    if suffix == SQL and needs_cutting(model):
        return "Its language has no spaces between words, and SQL has no dictionary to find them. Export it as HTML."
    if suffix == CSV:
        return ""
    if forms.n_agreeing + _BAD_LUCK < LEAST_AGREEMENT * forms.n_checked:
        return (
            f"Without fsel's own way of reading words, only {percent(forms.n_agreeing / forms.n_checked)} of texts "
            "would get the same label. Use the model's JSON file with fsel predict."
        )
    if model.linear.weights.size > MOST_WEIGHTS:
        return f"It has over {MOST_WEIGHTS:,} weights, which is too many for a script. Choose fewer terms."
    return ""
