"""Django's runserver, on the same Daphne as `simple-jack serve`."""

from typing import Any

from simple_jack_site.daphne_server import Server  # isort: skip  (it must be the first to import Daphne)

from daphne.management.commands import runserver

from simple_jack_site.front_door import FrontDoor


class Command(runserver.Command):  # type: ignore[misc]
    server_cls = Server

    def get_application(self, options: dict[str, Any]) -> FrontDoor:
        from simple_jack_site.asgi import application

        application.editing = True
        return application
