"""An analyst's settings as one value, what they give, and the files that take both away."""
