"""A table as its actor holds it in memory."""
