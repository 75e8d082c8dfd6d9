import pytest

from tests.deploy.proxy import Nginx


@pytest.fixture
def nginx(tmp_path):
    proxy = Nginx(tmp_path / "nginx")
    yield proxy
    proxy.stop()
