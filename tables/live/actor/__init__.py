"""The owner's side: one task a table, in the one process that has claimed it."""
