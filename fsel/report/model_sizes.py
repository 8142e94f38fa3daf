"""A model's score against its number of terms, as a figure and its caption."""

from fsel.model.building import Trained
from fsel.registry import GREY, GUESSING, PRUNE, VIOLET, selector_look
from fsel.report.charts import PERCENT, Figure, Trace, line

NAME = "model-sizes"
_WORTH_TELLING = 0.01  # of accuracy, that the chosen size gives up
_APART = 0.02  # macro-F1 gets a line of its own if it is this far from the accuracy


def sizes_figure(trained: Trained) -> Figure:
    """Draw each size's accuracy on the folds, between all the terms and guessing, with a ring on the model."""
    search, trials = trained.search, trained.search.trials
    assert trials and trained.on_folds
    sizes, accuracy, macro_f1 = search.sizes, trials.by_size["micro_f1"], trials.by_size["macro_f1"]
    look, ends = selector_look(search.recipe.selector), [max(1, sizes[-1]) / 1.3, sizes[0] * 1.3]
    traces = []
    if search.recipe.prunes:
        traces.append(line("Accuracy", sizes, accuracy, look) | {"hovertemplate": "%{x:,} terms: %{y}"})
        if abs(accuracy[0] - macro_f1[0]) > _APART:
            traces.append(line("Macro-F1", sizes, macro_f1, VIOLET, size=7) | {"hovertemplate": "%{y}"})
    guessing = float((trials.truth == search.splitting.class_sizes.argmax()).mean())
    for name, score, style in (("All terms", accuracy[0], GREY), ("Guessing", guessing, GUESSING)):
        traces.append(line(name, ends, [score] * 2, style, "lines") | {"hoverinfo": "skip"})

    n_terms = len(trained.model.terms)
    ring = line("This model", [n_terms], [trained.on_folds["micro_f1"]], look, "markers", 20)
    ring["marker"] |= {"symbol": "circle-open", "line": {"width": 3}}
    traces.append(ring | {"showlegend": False, "hoverinfo": "skip"})

    x = {
        "title": "Number of terms",
        "type": "log",
        "dtick": 1 if ends[1] > 100 * ends[0] else "D2",
        "tickformat": ",d",
    }
    anywhere_picks_a_size = {"hovermode": "x", "hoverdistance": -1}
    description = "Accuracy against the number of terms, with all the terms and guessing for comparison"
    return Figure(NAME, description, traces, x, PERCENT, 290, anywhere_picks_a_size)


def sizes_caption(trained: Trained) -> str:
    """Say what the figure is from, where that is not what the model's score is from, and who chose the size."""
    search, sentences = trained.search, []
    if search.splitting.test:
        sentences.append(f"The chart is from {search.folds_described}, so the test documents chose nothing.")
    if trained.without_head_start:
        sentences.append("The chart leaves out the cost of finding a share of one class.")
    if trained.is_size_chosen:
        sentences.append("The ring is the size that fsel chose.")
        if search.trials and trained.on_folds:
            gain = search.trials.by_size["micro_f1"].max() - trained.on_folds["micro_f1"]
            sentences.append(
                f"Another size gets {100 * gain:.1f} points more." if gain >= _WORTH_TELLING else ""
            )
    else:
        sentences.append("The ring is this model.")
    return " ".join(filter(None, sentences))


def small_model_mark(trained: Trained, measure: str) -> Trace:
    """Draw the small model as one named point, for a curve of other selectors."""
    assert trained.on_folds
    n_terms = len(trained.model.terms)
    mark = line(
        "Best small model", [n_terms], [trained.on_folds[measure]], selector_look(PRUNE), "markers+text", 16
    )
    mark["marker"] |= {"symbol": "star", "size": 20}
    hover = {"hovertemplate": "%{x:,.0f} terms: %{y}", "showlegend": False}
    label = {"text": [f"Best small model, {n_terms:,}"], "textposition": "top left", "cliponaxis": False}
    return mark | label | hover
