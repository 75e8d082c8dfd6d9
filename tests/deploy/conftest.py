import pytest

from tests.browser.conftest import browser, visit  # noqa: F401
from tests.deploy.proxy import Nginx
from tests.support.servers import Server


@pytest.fixture
def idle(start_server, tmp_path):
    """A server that has not been started, on `start_server`'s data: for running commands there."""
    return Server(tmp_path / "home")


@pytest.fixture
def nginx(tmp_path):
    proxy = Nginx(tmp_path / "nginx")
    yield proxy
    proxy.stop()
