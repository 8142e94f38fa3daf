"""Random Specs, made from the declarations of the settings, so that a new setting is tried too."""

from hypothesis import strategies as st

from fsel.corpus.reading import ReadOptions
from fsel.study.spec import SETTINGS, Spec

WORDS = st.text("ab ,&=%+#é天", min_size=1, max_size=5)
NAMES = st.text("ab&%+#é天", min_size=1, max_size=5)


def values(declared):
    if declared.choices is not None:
        one = st.sampled_from(list(declared.choices))
    elif "=" in declared.form:
        one = st.tuples(NAMES, NAMES).map("=".join)
    elif declared.limits:
        one = {int: st.integers, float: st.floats}[declared.kind](*declared.limits)
    else:
        one = {bool: st.booleans(), str: WORDS}[declared.kind]
    some = st.lists(one, max_size=3, unique=True).map(tuple) if declared.many else one
    return st.just(declared.default) | some


def specs(**strategies):
    reading = st.builds(ReadOptions, label_column=st.none() | WORDS, header=st.none() | st.booleans())
    settings = {key: values(declared) for key, declared in SETTINGS.items()} | {"reading": reading}
    return st.fixed_dictionaries(settings | strategies).map(
        lambda chosen: Spec().change(**chosen).normalized()
    )
