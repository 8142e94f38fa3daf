"""From texts to counts: the `Vectorizer`, and the `TermMatrix` that it makes of a corpus."""
