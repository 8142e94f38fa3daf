"""Finding a table's layout: its separator, its header, and the columns that hold the text and the label."""
