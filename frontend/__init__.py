"""The pages. They draw events, and know no rules."""
