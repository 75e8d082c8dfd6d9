"""The database, as the live tables use it."""
