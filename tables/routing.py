from django.urls import re_path

from tables.consumers import LobbyConsumer, TableConsumer

websocket_urlpatterns = [
    re_path(r"^ws/lobby/?$", LobbyConsumer.as_asgi()),
    # Any other path is a table that does not exist, and is told so.
    re_path(r"^(?:ws/tables/)?(?P<code>(?s:.*?))/?$", TableConsumer.as_asgi()),
]
