"""The folder in which a user's uploads, settings and finished runs are kept from day to day."""
