"""Keywords as sentences, lists, a chart and tables."""
