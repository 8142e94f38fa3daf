"""The sections that the pages are made of."""
