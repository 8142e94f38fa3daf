"""Results as sentences, tables, figures and files. The dashboard and the command line only lay these out."""
