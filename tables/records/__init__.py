"""Finds, lists and clears what is stored. Nothing here runs a table."""
