"""What the server does with a connection whose app or client has ended."""

import asyncio
import time
from types import SimpleNamespace
from unittest.mock import Mock

from simple_jack_site.server.daphne.server import Server


def look_at(details):
    """Gives the connection, and whether the server still holds it."""
    protocol = Mock()
    server = SimpleNamespace(connections={protocol: details}, application_close_timeout=10)
    Server._clear_up(server, protocol, details)
    return protocol, protocol in server.connections


async def test_a_failed_app_is_logged_once_and_its_client_is_told(caplog):
    app, error = asyncio.Future(), ValueError("planted")
    app.set_exception(error)
    details = {"application_instance": app}
    protocol, is_held = look_at(details)
    protocol.handle_exception.assert_called_once_with(error)
    assert is_held
    assert not look_at(details | {"disconnected": time.time()})[1]
    assert [record.getMessage() for record in caplog.records] == ["Exception inside application: planted"]


async def test_an_app_is_ended_only_well_after_its_client_has_left():
    app = asyncio.Future()
    assert look_at({"application_instance": app, "disconnected": time.time()})[1]
    assert not app.cancelled()
    details = {"application_instance": app, "disconnected": time.time() - 11}
    look_at(details)
    assert app.cancelled()
    assert not look_at(details)[1]
