"""Django's migrate, with the care that `simple-jack serve` takes."""

import contextlib
from typing import Any

from django.core.management.commands import migrate

from simple_jack_site.data.upgrade import upgrading


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> str | None:
        only_looks = options["plan"] or options["check_unapplied"]
        with contextlib.nullcontext() if only_looks else upgrading():
            return super().execute(*args, **options)
