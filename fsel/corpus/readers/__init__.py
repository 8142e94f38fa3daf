"""One module a file format. `formats` holds the table of them."""
