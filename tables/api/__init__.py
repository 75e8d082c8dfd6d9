"""The HTTP API. docs/reference/api.md lists its routes."""
