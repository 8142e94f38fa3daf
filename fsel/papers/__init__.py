"""The papers' published figures, and their reproduction."""
