"""`simple-jack serve`"""

import os
import socket
import sys

import click

from simple_jack_site import listening
from simple_jack_site.manage import plain_errors, start_django


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=3000, show_default=True)
@click.option("--lan", is_flag=True, help="Let in the local network, and print its address and a QR code.")
@click.option(
    "--workers", type=click.IntRange(1, 64), default=1, help="Processes on the one port. Needs REDIS_URL."
)
def command(host: str | None, port: int, lan: bool, workers: int) -> None:
    """Prepare the database and serve the tables."""
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    if workers > 1:
        _check_workers(host)
    listener = listening.listen(host, port)
    lan_origin = listening.lan_origin(listener)
    os.environ["SIMPLE_JACK_LAN_ORIGIN"] = lan_origin
    start_django()
    from simple_jack_site import serving
    from simple_jack_site.database import prepare_database

    with plain_errors():
        prepare_database()
        welcome = _welcome(listener, lan_origin, lan)
        if workers == 1:
            serving.serve(listener, lambda: click.echo(welcome, err=True))
        else:
            serving.supervise(listener, workers, lambda: click.echo(welcome, err=True))


def _check_workers(host: str) -> None:
    if not os.environ.get("REDIS_URL", "").strip():
        raise click.ClickException("Several workers reach each other's tables through Redis. Set REDIS_URL.")
    if sys.platform == "win32" or ":" in host:
        raise click.ClickException("Workers cannot share this socket. Run one server a port, behind a proxy.")


def _welcome(listener: socket.socket, lan_origin: str, lan: bool) -> str:
    from django.conf import settings
    from django.contrib.auth.models import User
    from django.db import connection

    lines = [
        f"Simple Jack is at {settings.PUBLIC_ORIGIN or listening.own_origin(listener)}{settings.SUB_PATH}/"
    ]
    if lan and lan_origin:
        address = f"{lan_origin}{settings.SUB_PATH}/"
        lines += [f"On this network: {address}", listening.qr_code(address)]
    elif lan:
        lines.append("This machine has no address on a network, so other devices cannot join.")
    if not User.objects.filter(is_superuser=True, is_active=True).exists():
        program = os.environ.get("SIMPLE_JACK_COMMAND", "simple-jack")  # run.sh gives its own name
        lines.append(f"There is no admin account yet. To make one, run: {program} createsuperuser")
    connection.close()
    return "\n".join(lines)
