"""The shape of everything that crosses the wire. docs/api.md explains it."""
