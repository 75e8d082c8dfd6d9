"""The operator's pages. They read the database, and change a table only by asking its actor."""
