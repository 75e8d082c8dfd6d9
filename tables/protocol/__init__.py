"""The shape of everything that crosses the wire. docs/reference/websockets.md explains it."""
