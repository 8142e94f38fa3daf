"""What may be wrong with a corpus, each finding with its remedy."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_matrix

from fsel.analysis.findings import Finding, Remedy
from fsel.corpus.corpus import Corpus
from fsel.evaluation.small_classes import too_small, with_sizes
from fsel.sparse import class_sums, row_lengths
from fsel.text.cleaning import JOINING_HYPHENS, TAG, UNESCAPING, header_fields
from fsel.text.copies import first_with_same_terms, first_with_same_text
from fsel.text.matrix import TermMatrix
from fsel.text.presence import why_presence_tells_nothing
from fsel.wording import counted, listed, percent, quoted

GIVEAWAY = 0.9  # a term this common in a class, and this exclusive to it, all but names the class
FEWEST_DOCUMENTS = 10  # in a smaller class, any common word can look like a giveaway
NOTHING_FOUND = "No tiny classes, empty documents, duplicates or giveaways were found."
_SAMPLE = 3_000
_DAMAGED_SHARE = 0.05  # of the documents; a few damaged words change no selection
_SURE_ESCAPE = re.compile(r"\\u[0-9a-f]{4}|\\x[c-f][0-9a-f]\\x|\\[nr]\\n|(?:[.!?]|\w\w:)\\n")


def check_health(corpus: Corpus, matrix: TermMatrix) -> list[Finding]:
    """List what may be wrong with a corpus and its matrix."""
    findings = (
        _measurements(matrix),
        _giveaway_fields(corpus, matrix),
        _giveaway_terms(matrix),
        _tiny_classes(matrix),
        _duplicates(matrix),
        _empty_documents(matrix),
        _markup(corpus, matrix),
        _escapes(corpus, matrix),
        _hyphens(corpus, matrix),
    )
    return [finding for finding in findings if finding]


def accuracy_ceiling(matrix: TermMatrix) -> float:
    """Return the best accuracy of any classifier that gives copies of a document one label."""
    return float(_labels_of_copies(matrix)[1].max(axis=1).sum() / len(matrix.y))


def _labels_of_copies(matrix: TermMatrix) -> tuple[np.ndarray, csr_matrix]:
    """Group the documents that have the same terms. Return each row's group, and counts as groups × classes."""
    _, group = np.unique(first_with_same_terms(matrix), return_inverse=True)
    return group, csr_matrix((np.ones(len(group), int), (group, matrix.codes)))


def _measurements(matrix: TermMatrix) -> Finding | None:
    if reason := why_presence_tells_nothing(matrix.X):
        return Finding("measurements", reason, [Remedy("Give texts, or counts of words")])
    return None


def _tiny_classes(matrix: TermMatrix) -> Finding | None:
    sizes = matrix.sizes
    if not (small := too_small(sizes)):
        return None
    message = f"Too small to cross-validate: {with_sizes(small, sizes)}."
    if len(sizes) - len(small) < 2:
        return Finding("tiny-classes", message, [Remedy("Add more documents, since two classes must stay")])
    remedy = "Drop this class" if len(small) == 1 else "Drop these classes"
    return Finding("tiny-classes", message, [Remedy(remedy, {"drop_classes": small})])


def _empty_documents(matrix: TermMatrix) -> Finding | None:
    if not len(empty := np.flatnonzero(row_lengths(matrix.X) == 0)):
        return None
    message = (
        f"No term is left in {counted(len(empty), 'document')} after preprocessing, "
        "so no selection can cover them."
    )
    examples = empty[:200].tolist()
    if len(set(np.delete(matrix.codes, empty))) < 2:
        return Finding(
            "empty-documents",
            message,
            [Remedy("Check the text column, since two classes must stay")],
            examples,
        )
    return Finding("empty-documents", message, [Remedy("Leave them out", {"drop_empty": True})], examples)


def _duplicates(matrix: TermMatrix) -> Finding | None:
    group, labels = _labels_of_copies(matrix)
    if not (repeats := len(group) - labels.shape[0]):
        return None
    message = (
        f"Duplicates: {counted(repeats, 'document has', 'documents have')} the same terms as an earlier one"
    )
    kept_together = 0
    if matrix.follows_the_papers:
        message += ", so one of the papers' folds may test on what it trained on."
    else:
        is_copy = first_with_same_text(matrix) != np.arange(len(group))
        kept_together = int((is_copy & (row_lengths(matrix.X) > 0)).sum())
        if kept_together:
            message += f", and {counted(kept_together, 'is a copy', 'are copies')} of its text."
        else:
            message += ", but not the same text."
    mixed = row_lengths(labels) > 1
    if mixed.any():
        message += (
            f" In {counted(int(mixed.sum()), 'group')} with the same terms the labels conflict, which sets an "
            f"accuracy ceiling of {percent(accuracy_ceiling(matrix))}."
        )
    copies = np.flatnonzero(np.bincount(group)[group] > 1)
    examples = copies[np.lexsort((group[copies], ~mixed[group[copies]]))][:200]
    if kept_together == repeats:
        return Finding(
            "duplicates", message, [Remedy("By default, copies stay in one fold")], examples.tolist()
        )
    if kept_together:
        message += " By default, copies stay in one fold."
    remedy = "Keep the same terms in one fold"
    return Finding("duplicates", message, [Remedy(remedy, {"group_duplicates": True})], examples.tolist())


def _giveaway_terms(matrix: TermMatrix) -> Finding | None:
    sizes = np.bincount(matrix.codes)[:, None]
    present = class_sums(matrix.X, matrix.codes, len(sizes), presence=True)
    elsewhere = present.sum(axis=0) - present
    is_in_nearly_all = (present >= GIVEAWAY * sizes) & (sizes >= FEWEST_DOCUMENTS)
    names_the_class = present >= GIVEAWAY * (present + elsewhere)
    is_rare_elsewhere = elsewhere <= (1 - GIVEAWAY) * (sizes.sum() - sizes)
    marks = is_in_nearly_all & names_the_class & is_rare_elsewhere
    codes, columns = np.nonzero(marks)
    if not len(columns):
        return None
    pairs = listed(
        (
            f"{quoted([matrix.terms[t]])} for {quoted([matrix.classes[c]])}"
            for c, t in zip(codes, columns, strict=True)
        ),
        5,
    )
    message = (
        "Terms that give the label away, "
        f"being in nearly every document of one class and hardly any other: {pairs}."
    )
    return Finding(
        "giveaway-terms",
        message,
        [Remedy("Ban these terms", {"banned": [matrix.terms[t] for t in np.unique(columns)]})],
    )


def _giveaway_fields(corpus: Corpus, matrix: TermMatrix) -> Finding | None:
    """Report a mail header whose value predicts the label, judged by the other documents with that value."""
    if corpus.texts is None or matrix.preprocessing.strip_headers:
        return None
    rows = range(0, len(corpus.texts), max(1, len(corpus.texts) // _SAMPLE))
    label_counts: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for row in rows:
        for name, value in header_fields(corpus.texts[row]).items():
            label_counts[name][value][corpus.labels[row]] += 1
    share_right = {
        name: sum(max(labels.values()) - 1 for labels in values.values()) / len(rows)
        for name, values in label_counts.items()
    }
    guessing = max(Counter(corpus.labels[row] for row in rows).values()) / len(rows)
    # A header must take the accuracy halfway from guessing to perfect.
    telling = [name for name, share in share_right.items() if share >= (1 + guessing) / 2]
    if not telling:
        return None
    best = max(telling, key=share_right.__getitem__)
    message = (
        f"The “{best}:” header gives the label away: "
        f"its value alone names the class of {share_right[best]:.0%} of the documents."
    )
    return Finding("giveaway-header", message, [Remedy("Strip mail headers", {"strip_headers": True})])


def _markup(corpus: Corpus, matrix: TermMatrix) -> Finding | None:
    if corpus.texts is None or matrix.preprocessing.strip_html:
        return None
    sample = corpus.texts[:: max(1, len(corpus.texts) // 300)]
    share = np.mean(
        [
            any(tag.startswith("</") or tag.endswith("/>") for tag in TAG.findall(text[:5000]))
            for text in sample
        ]
    )
    if share < 0.2:
        return None
    message = f"{share:.0%} of a sample of the documents contain HTML, whose tags count as terms."
    return Finding("html", message, [Remedy("Strip HTML", {"strip_html": True})])


def _escapes(corpus: Corpus, matrix: TermMatrix) -> Finding | None:
    if corpus.texts is None or matrix.preprocessing.unescape:
        return None
    rows, words = _damaged(corpus.texts, matrix, UNESCAPING.apply, _SURE_ESCAPE.search)
    if not rows:
        return None
    message = f"Some texts have escapes such as \\n typed out, which spoil words such as {quoted(words)}."
    return Finding("escapes", message, [Remedy("Undo the escapes", {"unescape": True})], rows)


def _hyphens(corpus: Corpus, matrix: TermMatrix) -> Finding | None:
    if corpus.texts is None or matrix.preprocessing.join_hyphens:
        return None
    rows, words = _damaged(corpus.texts, matrix, JOINING_HYPHENS.apply)
    if not rows:
        return None
    message = f"In some texts a hyphen at a line's end cuts words in two, such as {quoted(words)}."
    return Finding("hyphens", message, [Remedy("Join them", {"join_hyphens": True})], rows)


def _damaged(
    texts: list[str],
    matrix: TermMatrix,
    mend: Callable[[str], str],
    is_sure: Callable[[str], object] = lambda text: False,
) -> tuple[list[int], list[str]]:
    """Find the sampled rows in which mending the text brings out a word, and the commonest of those words.

    Unless the damage is sure, the word must be a term already: LaTeX's \\theta is no tab before "heta".
    """
    split = matrix.preprocessing.tokenizer.split
    sample = range(0, len(matrix.rows), max(1, len(matrix.rows) // 300))
    rows, words = [], Counter[str]()
    for row in sample:
        text = matrix.preprocessing.clean(texts[matrix.rows[row]][:5000])
        if (mended := mend(text)) == text:
            continue
        gained = Counter(split(mended)) - Counter(split(text))
        if real_words := [
            word for word in gained if is_sure(text) or (len(word) > 3 and matrix.find(word) is not None)
        ]:
            rows.append(row)
            words.update(real_words)
    if len(rows) < _DAMAGED_SHARE * len(sample):
        return [], []
    return rows, [word for word, _ in words.most_common(3)]
