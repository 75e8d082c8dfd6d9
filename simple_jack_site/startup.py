"""Starts Django for a command, and turns what an operator can get wrong into one line."""

import contextlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path

# These are no use without tables in the database, and may well be the first thing that someone runs.
_NEED_A_DATABASE = ("createsuperuser", "changepassword", "runserver")


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    try:
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except DatabaseError as error:
        first_line = str(error).strip().partition("\n")[0]
        sys.exit(f"Error: the database cannot be used: {first_line}")


def refuse_a_name_clash() -> None:
    """PyTables is `tables` too. It may be found before ours, or installed into the same folder."""
    found = importlib.util.find_spec("tables")
    folder = Path(found.origin).parent if found and found.origin else None
    if not folder or not (folder / "consumers.py").exists() or any(folder.glob("hdf5extension*")):
        sys.exit(
            "Error: another package here is also called `tables` (PyTables?). "
            "Install Simple Jack into an environment of its own, with ./run.sh, pipx or `uv tool`."
        )


def load_django() -> None:
    """Takes no lock, and writes nothing."""
    refuse_a_name_clash()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "simple_jack_site.settings")
    import django

    with plain_errors():
        django.setup()


def prepare_home() -> None:
    """Makes the data folder and the secret key, if they are missing."""
    from django.conf import settings

    from simple_jack_site.environment import make_home

    make_home(settings.HOME)
    str(settings.SECRET_KEY)


def start_django() -> None:
    load_django()
    with plain_errors():
        prepare_home()


def run_django(words: list[str]) -> None:
    from django.core.management import execute_from_command_line, get_commands

    if words[:1] == ["runserver"] and os.environ.get("RUN_MAIN"):
        # The reloader's child. Django must start itself here, or it could not outlive a typo.
        execute_from_command_line([sys.argv[0], *words])
        return
    start_django()
    from simple_jack_site.data.upgrade import prepare_database

    if words and words[0] not in (*get_commands(), "help", "version") and not words[0].startswith("-"):
        print(f"Error: there is no command {words[0]!a}. Try `simple-jack --help`.", file=sys.stderr)
        sys.exit(2)
    with plain_errors():
        if words and words[0] in _NEED_A_DATABASE:
            prepare_database()
        execute_from_command_line([sys.argv[0], *words])
