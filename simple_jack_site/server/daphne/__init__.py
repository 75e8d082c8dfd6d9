"""The one package that knows Daphne's insides. tests/site/ holds each part against the real thing.

- `loop`: uvloop under Twisted;
- `server`: start-up and shut-down hooks, and regular checks that do not hold up the loop;
- `turns`: a bound on how many sockets open or close in one turn of the loop;
- `channel`: an HTTP connection's deadlines and limits, with `addresses`, which counts what each holds;
- `request`: bounds on a body, and a `send` that waits for the client;
- `headers`: drops other apps' cookies and headers that Daphne would refuse;
- `websocket`: a socket that is cheap to open, to keep and to read, with bounds on what its client sends;
- `frames`: its short cut for the usual frame;
- `connection`: the direct write of one prebuilt frame to many sockets, with a bound on unsent bytes.
"""

from simple_jack_site.server.daphne import loop  # noqa: F401 - before anything else imports Daphne
from simple_jack_site.server.daphne.server import Server

__all__ = ["Server"]
