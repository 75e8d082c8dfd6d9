import json
import sys

import pytest


@pytest.fixture
def start_daphne(start_server):
    """A server of probed.py, with these of Daphne's options."""

    def start(endpoints=(), env=None, **options):
        def command(server):
            every = [*endpoints, f"tcp:{server.port}:interface=127.0.0.1"]
            return [
                sys.executable,
                "-m",
                "tests.site.server.probed",
                json.dumps({"endpoints": every, **options}),
            ]

        return start_server(command=command, **env or {})

    return start
