"""The sections of the Apply page."""
