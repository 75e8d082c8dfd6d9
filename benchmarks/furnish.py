"""Fills an empty database with tables and their hosts, far faster than HTTP would, and prints them."""

import json
import sys

from simple_jack_site.startup import start_django


def furnish(count: int, pace_ms: int) -> list[tuple[str, str]]:
    """Each table's code, and its host's token."""
    start_django()
    from django.db import transaction

    from simple_jack_site.data.upgrade import prepare_database
    from tables.guests.tokens import new_guest
    from tables.models import Table
    from tables.protocol.settings import Changes, checked

    prepare_database()
    settings = checked(Changes.model_validate({"game": "simple-jack", "pace_ms": pace_ms}))
    with transaction.atomic():
        hosts = [new_guest(f"Player {number}") for number in range(count)]
        tables = Table.objects.bulk_create(Table(host=host, opened_by=host, **settings) for host, _ in hosts)
    return [(table.code, token) for table, (_, token) in zip(tables, hosts, strict=True)]


if __name__ == "__main__":
    print(json.dumps(furnish(*map(int, sys.argv[1:]))))
