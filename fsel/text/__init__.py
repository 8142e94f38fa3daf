"""From texts to counts: the `Vectorizer`, and the `TermMatrix` of a corpus."""
