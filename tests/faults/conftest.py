import contextlib

import pytest

from tests.faults.cluster import Cluster
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    """With a Redis and a PostgreSQL that no other tests use, since these ones break them."""
    with contextlib.ExitStack() as stack:
        stack.callback((redis := Redis()).stop)
        stack.callback((postgres := Postgres()).remove)
        cluster = Cluster(tmp_path_factory.mktemp("cluster"), redis, postgres, size=2)
        stack.callback(cluster.close)
        yield cluster
