"""A trained model: how it is made, saved, and applied to new documents."""
