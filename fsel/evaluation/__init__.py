"""Cross-validation of selectors at equal feature count, and what its scores mean."""
