"""What a corpus says about itself, before any model is trained on it."""
