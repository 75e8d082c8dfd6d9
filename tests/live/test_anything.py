"""Arbitrary frames, and valid commands in arbitrary order, from players, spectators and strangers."""

import json
import random

import jsonschema_rs
import pytest

from engine.games import GAMES
from engine.verify import verify
from tables.models import Member, Round
from tables.protocol.commands import Pause
from tables.protocol.schema import websocket_schema
from tests.support.live import new_guest, new_table

ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1,
    2,
    1.5,
    10**30,
    "",
    "hit",
    "\x00",
    "\u202e",
    "x" * 300,
    [],
    {},
    {"chips": 2},
]
TABLES = [{"game": key, "seats": GAMES[key].default_seats} for key in GAMES]
TABLES += [{"game": "blackjack", "options": {"chips": True, "surrender": True}}] * 3


def plausible_command(luck, view, guests):
    turn = luck.choice(view.open_turns or [{"round": 1, "turn": 1, "moves": ["hit"]}])
    move = {"round": turn["round"], "turn": turn["turn"], "move": luck.choice(turn["moves"])}
    if move["move"] in ("bet", "refill"):
        move["amount"] = luck.choice([10, 11, 500])
    changes = [
        {"game": luck.choice(list(GAMES))},
        {"seats": luck.randint(1, 8)},
        {"options": {"chips": luck.random() < 0.8}},
        {"turn_seconds": luck.choice([None, 1, 30])},
        {"pace_ms": luck.choice([0, 0, 300])},
        {"fixed_seats": luck.random() < 0.5},
        {"auto_deal": luck.random() < 0.3},
    ]
    commands = [
        *[("move", move)] * 14,
        *[("start", luck.choice([{}, {"round": view.table["rounds"] + luck.randint(0, 2)}]))] * 5,
        *[("join_line", {})] * 2,
        ("leave_line", {}),
        *[("sit", luck.choice([{}, {"seat": luck.randint(0, 7)}]))] * 4,
        *[("configure", luck.choice(changes))] * 2,
        ("contribute", {"commitment": view.table["commitment"], "value": f"{luck.getrandbits(256):064x}"}),
        ("pause", {"paused": luck.random() < 0.2}),
        (luck.choice(["mute", "remove", "readmit", "hand_over"]), {"guest": luck.choice(guests)["id"]}),
        ("say", {"text": "hello"}),
        ("react", {"reaction": "wow"}),
        (luck.choice(["leave", "send_home", "ping"]), {}),
    ]
    return luck.choice(commands)


@pytest.mark.parametrize("seed", range(len(TABLES)))
async def test_never_a_fault_a_frozen_table_or_an_unlawful_round(site, clock, seed):
    luck = random.Random(seed)
    guests = [await new_guest(name) for name in ("Ada", "Ada", "Mabel", "Bo")]
    code = await new_table(guests[0], seed=seed, **TABLES[seed])
    witness = await site.connect(code, await new_guest("Witness"))
    clients = [await site.connect(code, guest) for guest in (*guests, None)]
    schema = websocket_schema()
    is_command, is_frame = (
        jsonschema_rs.validator_for(schema | {"anyOf": [{"$ref": f"#/$defs/{name}"}]}).is_valid
        for name in ("ClientFrame", "ServerFrame")
    )
    for _ in range(400):
        who = luck.randrange(len(clients))
        kind, fields = plausible_command(luck, witness, guests)
        if (roll := luck.random()) < 0.1:
            fields = fields | {luck.choice([*fields, "seat", "options", "amount"]): luck.choice(ODD_VALUES)}
        elif roll < 0.13:
            text = json.dumps({"type": kind, **fields})
            await clients[who].communicator.send_to(text[: luck.randrange(1, len(text))])
        elif roll < 0.16:
            await clients[who].disconnect()
            clients[who] = await site.connect(code, [*guests, None][who])
        elif roll < 0.25:
            clock.advance(luck.choice([0.3, 2, 31]))
        if (await clients[who].ask(kind, **fields))["type"] == "ack":
            assert is_command({"type": kind, **fields})
        await witness.settle()
        # The view is made again only when it may have changed, and that must not miss a change.
        table = site.node.supervisor.actors[code].table
        assert table.publisher.feed.view == table._view()
        assert table.row.acting_host_id is None or table.seating.seated(table.row.acting_host_id)

    # With everyone gone, the round in hand must still come to its end.
    await site.node.ask(code, Pause(paused=False))
    for client in clients:
        await client.disconnect()
    for _ in range(200):
        clock.advance(31)
        await witness.settle()
        if witness.table["state"] == "idle":
            break
    assert witness.table["state"] == "idle"

    first = witness.frames[0]["seq"] + 1
    assert [frame["seq"] for frame in witness.stream] == list(range(first, first + len(witness.stream)))
    assert [frame for client in (witness, *clients) for frame in client.frames if not is_frame(frame)] == []
    assert not is_frame({"type": "card", "seq": 1})
    balances = {}
    rounds = [stored async for stored in Round.objects.order_by("number")]
    assert len(rounds) >= 3
    for stored in rounds:
        verify(stored.events)
        for settled in stored.events[-1]["settlements"]:
            if guest := stored.opening["seats"][settled["seat"] - 1].get("id"):
                balances[guest] = balances.get(guest, 1000) + settled["net"] + settled["refill"]
    assert {each.guest_id: each.tab["balance"] async for each in Member.objects.all() if each.tab} == balances
