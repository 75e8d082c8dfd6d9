"""The scripted people of a fault run, and the tables that they sit at."""

import asyncio
import itertools
import random

from tests.faults.client import Client

TURN_SECONDS = 6  # shorter than the long outages, so that a clock left running would run out
CHIPS = {"game": "blackjack", "options": {"chips": True, "decks": 2}}
SHOE = {"game": "blackjack", "options": {"chips": True, "decks": 2, "penetration": 75}}
GAMES = [CHIPS, {"game": "simple-jack"}, {"game": "blackjack"}, SHOE, {"game": "duel"}]
PACES = [0, 100, 200]


class Player(Client):
    """Plays at random, so that a move that was lost and asked for again is likely to differ."""

    thinking = (0.1, 1.2)

    def __init__(self, route, code, guest, seat, luck, wanders=False, dawdles=False):
        super().__init__(route, code, guest)
        self.last_round = None  # it starts none after this one
        self._seat, self._luck, self._wanders, self._dawdles = seat, luck, wanders, dawdles
        self._commitment = None
        self._doing = set()
        self._lines = itertools.count()
        self._sitting = seat and self.ask("sit", seat=seat)

    @property
    def is_dawdling(self):
        turn = self.my_turn
        return bool(turn) and (turn["round"], turn["turn"]) in self.journal.ignored

    def notice(self, frame):
        if frame["type"] not in ("snapshot", "table", "turn"):
            return
        table = self.table
        if table["commitment"] != self._commitment and (not self._sitting or self._sitting.done()):
            self._commitment = table["commitment"]
            self.ask("contribute", commitment=self._commitment, value=self._luck.randbytes(32).hex())
        if table["state"] == "idle" and "tournament" not in table:
            self._once(self._start, table["rounds"] + 1)
        if frame["type"] != "table" and (turn := self.my_turn):
            self._once(self._move, turn["round"], turn["turn"])

    def _once(self, act, *args):
        """Not twice at a time. But what a server forgets, and asks for again, is done again."""

        async def run():
            await asyncio.sleep(self._luck.uniform(*self.thinking))
            await act(*args)
            self._doing.remove((act, args))

        if (act, args) not in self._doing:
            self._doing.add((act, args))
            self.spawn(run())

    async def _start(self, number):
        if self.table["rounds"] < number and (self.last_round is None or number <= self.last_round):
            await self.ask("start", round=number)

    async def _move(self, *asked):
        luck, turn, ignored = self._luck, self.my_turn, self.journal.ignored
        if not turn or (turn["round"], turn["turn"]) != asked or asked in ignored:
            return
        if self._dawdles and luck.random() < 0.02 and all(number != asked[0] for number, _ in ignored):
            ignored.add(asked)
            return
        choice = {"move": luck.choice([turn["advice"], *turn["moves"]])}
        if (amounts := turn.get("amounts")) and choice["move"] == amounts["move"]:
            choice["amount"] = luck.randrange(amounts["min"], amounts["max"] + 1, amounts["step"])
        await self.ask("move", round=turn["round"], turn=turn["turn"], **choice)
        if luck.random() < 0.1:
            self.ask("say", text=f"{id(self):x} says {next(self._lines)}")
        if self._wanders and luck.random() < 0.1:
            self._once(self._stretch_legs)

    async def _stretch_legs(self):
        await self.ask("leave")
        await asyncio.sleep(self._luck.uniform(0, 2))
        await self.ask("sit", seat=self._seat)
        if turn := self.my_turn:
            self._once(self._move, turn["round"], turn["turn"])


class Party:
    """One table: a host with two tabs, a spectator and, except at a Duel, one more player."""

    def __init__(self, cluster, number, seed):
        server, route = cluster.servers[0], cluster.route
        settings = GAMES[number % len(GAMES)]
        host = server.guest("Ada")
        pace = PACES[number % len(PACES)]
        self.code = code = server.table(host, **settings, pace_ms=pace, turn_seconds=TURN_SECONDS)
        lucks = (random.Random(f"{seed} {number} {tab}") for tab in itertools.count())
        self.players = [Player(route, code, host, 1, next(lucks)) for _ in range(2)]
        if settings["game"] != "duel":
            habit = {"dawdles": True} if number % 2 else {"wanders": True}
            self.players.append(Player(route, code, server.guest("Grace"), 2, next(lucks), **habit))
        self.clients = [*self.players, Client(route, code)]

    def plays_on(self, since):
        return all(client.is_live for client in self.clients) and any(
            player.acknowledged_at > since or player.is_dawdling for player in self.players
        )

    def call_last_round(self):
        """One that has yet to begin, so that the table must still be able to play a whole round."""
        last = max(client.table["rounds"] for client in self.clients) + 2
        for player in self.players:
            player.last_round = last

    @property
    def has_finished(self):
        last = self.players[0].last_round
        return all(each.table["rounds"] == last and each.table["state"] == "idle" for each in self.clients)
