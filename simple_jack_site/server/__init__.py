"""Runs the ASGI app: the listening socket, Daphne, and worker processes."""
