"""From class counts to scores, and from scores to a selection of terms."""
