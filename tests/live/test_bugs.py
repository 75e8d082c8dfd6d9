"""A bug in a command's handler costs that command, and never the round."""

import pytest

from tables.live.commands.dispatch import HANDLERS
from tables.live.hub.room import GIVE_UP_SECONDS
from tables.models import ChatLine, Table
from tables.protocol.commands import React
from tests.support.live import LOW, new_table, play_out

pytestmark = pytest.mark.faulty


def fails_at_once(table, guest):
    raise ZeroDivisionError


def announces_and_fails(table, guest):
    table.announce({"type": "notice", "text": "never"})
    raise ZeroDivisionError


def announces_nonsense(table, guest):
    table.announce({"type": "notice", "text": object()})


def changes_and_fails(table, guest):
    table.edit.locked = True
    table.unseat(table.seating.seated(guest))
    raise ZeroDivisionError


def writes_what_cannot_be_stored(table, guest):
    table.edit.locked = True
    table.write.add(ChatLine(table_id=table.row.pk, guest_id="nobody", text="never"))


@pytest.mark.parametrize(
    ("bug", "reloads"),
    [
        (fails_at_once, 0),
        (announces_and_fails, 0),
        (announces_nonsense, 0),
        (changes_and_fails, 1),
        (writes_what_cannot_be_stored, 1),
    ],
)
async def test_it_gets_one_error_and_the_round_goes_on(site, clock, monkeypatch, caplog, bug, reloads):
    ada = await site.sit(await new_table(deck=LOW), "Ada")
    await ada.do("start")
    calls = []

    async def handler(table, guest, command):
        calls.append(command)
        bug(table, guest)

    monkeypatch.setitem(HANDLERS, React, handler)
    for _ in range(5):  # more often than it takes to void a round whose rules fail
        assert await clock.run_until(ada.refused("react", reaction="clap")) == "server_error"
    await clock.run(GIVE_UP_SECONDS + 1)
    assert len(calls) == len(ada.seen("error")) == caplog.text.count("round 1: React failed") == 5
    row = await Table.objects.aget()
    assert (row.epoch, row.locked, row.people) == (1 + 5 * reloads, False, 1)
    assert not ada.seen("notice")
    assert "void" not in await play_out(ada)


async def test_a_bug_on_the_way_to_the_table_is_answered_too(site, monkeypatch):
    ada = await site.sit(await new_table(), "Ada")
    monkeypatch.setattr(site.node.rate_limits.chat, "take", lambda guest: 1 / 0)
    assert await ada.refused("say", text="hello") == "server_error"
    await ada.do("leave")
