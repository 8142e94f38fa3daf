"""Doubtful labels and their review, as cards, sentences and tables."""
