"""A client for Simple Jack tables."""
