"""A user's own FEF, selector or classifier: naming it, loading its file, and checking what it returns."""

PLUGIN_VARIABLE = "FSEL_PLUGINS"  # the files that the dashboard loads, listed as in PATH
