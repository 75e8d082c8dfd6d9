"""The load client: one process, which plays, watches, and checks every event."""
