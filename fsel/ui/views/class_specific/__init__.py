"""The sections of the Class-specific page."""
