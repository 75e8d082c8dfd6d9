"""Settings for a server that can be made to go wrong. The product has no such switch: these patch it."""

import contextlib
import os
from pathlib import Path

from django.apps import AppConfig

from simple_jack_site.settings import *  # noqa: F403
from simple_jack_site.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.Saboteur"]
TRAPS = Path(os.environ["FAULT_TRAPS"])  # a folder, with a file for each fault that is to happen


class PlantedError(Exception):
    pass


class Saboteur(AppConfig):
    name = "tests.faults"

    def ready(self):
        _lay_traps()
        if os.environ.get("FAULT_ACKNOWLEDGE_EARLY"):
            _acknowledge_before_storing()


def _lay_traps():
    from tables.live.state import rounds
    from tables.store.store import Store

    save, answer = Store.save, rounds.answer

    async def save_and_fail(store, write):
        """At the worst moment: it is stored, and nobody has been told."""
        await save(store, write)
        with contextlib.suppress(FileNotFoundError):
            (TRAPS / write.table.code).unlink()
            raise PlantedError

    def answer_or_fail(table, live, *given):
        if (TRAPS / f"{table.row.code}-{live.row.number}").exists():
            raise rounds.BrokenRoundError from PlantedError()
        answer(table, live, *given)

    Store.save, rounds.answer = save_and_fail, answer_or_fail


def _acknowledge_before_storing():
    from tables.live.actor import actor

    carry_out, dispatch = actor.Actor._carry_out, actor.dispatch
    asked = {}

    async def note_who_asks(self, key, envelope):
        asked[self.table] = (envelope.node, key)
        await carry_out(self, key, envelope)

    async def dispatch_and_reply(table, guest, command):
        ack = await dispatch(table, guest, command)
        table.publisher.reply(*asked.pop(table), ack, True)
        return ack

    actor.Actor._carry_out, actor.dispatch = note_who_asks, dispatch_and_reply
