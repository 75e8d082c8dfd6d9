"""The ASGI app, and what it does before Django sees a request."""
