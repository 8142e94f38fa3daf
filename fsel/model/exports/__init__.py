"""A model in forms that need neither fsel nor a stemmer: CSV, SQL and HTML."""
