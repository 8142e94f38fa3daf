"""The classifiers that judge a selection. The class-specific ensemble is one of them."""
