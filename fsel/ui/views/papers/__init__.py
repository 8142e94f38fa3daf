"""The sections of the Papers page."""
