"""Keywords: the words, phrases and passages that mark each class, and whether to trust them."""
