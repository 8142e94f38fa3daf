"""From a file's bytes to a table of cells, with a module for each format. `any_format` chooses between them."""
