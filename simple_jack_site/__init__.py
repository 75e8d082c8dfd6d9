"""The Django project: settings, URLs, the ASGI app, the server and the commands."""
