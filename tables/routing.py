from django.urls import re_path

from tables.consumers import LobbyConsumer, TableConsumer, TournamentConsumer

websocket_urlpatterns = [
    re_path(r"^ws/lobby/?$", LobbyConsumer.as_asgi()),
    re_path(r"^ws/tournaments/(?P<code>(?s:.*?))/?$", TournamentConsumer.as_asgi()),
    # Any other path is a table that does not exist, and is told so.
    re_path(r"^(?:ws/tables/)?(?P<code>(?s:.*?))/?$", TableConsumer.as_asgi()),
]
