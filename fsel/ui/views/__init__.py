"""The sections that pages are made of. Each page has a folder, and what several pages show lies beside those."""
