"""The one package that knows Daphne. tests/site/server/ holds each part against the real thing.

- `server`: start-up and shut-down hooks, and regular checks that do not hold up the loop;
- `internals`: what each part needs of the libraries, checked at start-up;
- `loop`: uvloop under Twisted;
- `turns`: a bound on how many sockets open or close in one turn of the loop;
- `channel`: an HTTP connection's deadlines and limits, with `addresses`, which counts what each holds;
- `request`: bounds on a body, and a `send` that waits for the client;
- `headers`: drops other apps' cookies and headers that Daphne would refuse;
- `websocket`: bounds on what a socket's client sends, with `inbox`, where its messages wait;
- `frames`: its short cut for the usual frame;
- `connection`: the direct write of one prebuilt frame to many sockets, with a bound on unsent bytes.

A part is here for a limit, for a target in docs/performance.md, or because it saves 3% of CPU or more.
"""

from simple_jack_site.server.daphne import loop  # noqa: F401 - before anything else imports Daphne
from simple_jack_site.server.daphne.server import Server

__all__ = ["Server"]
