"""The `Spec` that describes a run, the ways to run and keep it, and the files that hold one."""

CORPUS_VARIABLE = "FSEL_CORPUS"  # how `fsel --corpus` reaches the dashboard
