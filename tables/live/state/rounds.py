"""A round's life at a live table: begun, answered, finished or voided, and picked up again after a crash."""

import logging
from collections.abc import Sequence
from typing import Any, cast

from engine.events import Event, RoundEnded, RoundStarted, Seat, Tab
from engine.games import GAMES, game_that_dealt
from engine.phrases import Phrase, phrase
from engine.questions import Answer
from engine.round import opening, void_ending
from tables import models
from tables.codes import new_seed
from tables.live.state.live_round import LiveRound
from tables.live.state.table import LiveTable
from tables.protocol.settings import nearest_seats

logger = logging.getLogger(__name__)

BANNER_PACES = 4


def may_begin_at(table: LiveTable) -> float:
    """Everyone gets to read the banner first. Someone who is alone need not wait for anyone."""
    return table.banner_at + (BANNER_PACES * table.pace if table.presence.sockets > 1 else 0)


def begin(table: LiveTable) -> None:
    row, game = table.row, table.game
    people = table.seating.people
    lead = game.next_lead(sorted(people), row.lead)
    start = opening(
        game,
        [seat for seat, _ in table.seating.seats()],
        row.options,
        bytes.fromhex(row.next_seed),
        number=row.rounds + 1,
        lead=lead or 1,
        contributions=row.contributions,
        arranged=row.next_deck is not None,
    )
    stored = table.write.add(
        models.Round,
        table_id=row.pk,
        number=start["round"],
        game=game.key,
        with_people=any(not member.bot for member in people.values()),
        arranged=start["arranged"],
        opening=start,
        seed=row.next_seed,
        deck=row.next_deck,
        started=table.clock.date(),
        answers=[],
        finished=None,
        void=False,
        events=None,
    )
    table.change(
        rounds=stored.number,
        playing=True,
        start_queued=False,
        lead=lead,
        next_seed=new_seed(),
        next_deck=None,
        contributions=[],
        active_at=stored.started,
    )
    table.last_round, table.live_round = stored, LiveRound(stored)


def answer(table: LiveTable, live: LiveRound, turn: int, given: Answer) -> None:
    live.round.answer(turn, given)
    table.write.is_urgent = True
    table.write.set(live.row, answers=[*live.row.answers, [turn, *given]])


def finish(table: LiveTable, live: LiveRound, events: Sequence[Event]) -> None:
    """Stores the events, results, drinks and chips in one write, before the last event is shown."""
    start, end = cast(RoundStarted, events[0]), cast(RoundEnded, events[-1])
    table.write.set(live.row, events=events, finished=table.clock.date(), void="void" in end)
    for seat in start["seats"]:
        _settle(table, live.row, seat, events)
    table.change(playing=False)
    table.announce(end)
    table.live_round = None
    table.banner_at = table.settled_at = table.clock.now()
    if table.row.next_settings:
        apply_settings(table, table.row.next_settings)
        table.change(next_settings=None)
    if table.row.exhibition and table.game.tires_computers(start["round"]):
        table.seating.send_computers_home(table.write)
    table.seating.forget_leavers()


def void(table: LiveTable, live: LiveRound, why: Phrase, shown: Sequence[Event] | None = None) -> None:
    shown = shown or live.round.events[: live.shown]
    logger.warning("table %s round %s: %s", table.row.code, live.row.number, why["text"])
    finish(table, live, [*shown, void_ending(shown, why, live.seed, live.deck)])


def apply_settings(table: LiveTable, fields: dict[str, Any]) -> None:
    table.change(**fields)
    # The table may have grown for the old game while the new one waited.
    table.change(seats=nearest_seats(table.row.seats, table.game))
    for member in table.seating.shrink(table.write):
        table.tell_unseated(member, phrase("The table now has fewer seats, so you are watching."))


def resume(table: LiveTable, keeps_failing: bool) -> None:
    """Shows the stored round again, and runs it on without pauses: nobody knows which cards were seen."""
    stored = table.last_round
    if stored is None:
        return
    if stored.events:
        for event in stored.events:
            table.publisher.show(event)
        return
    table.live_round = live = LiveRound(stored)
    same_rules = game_that_dealt(stored.opening) is not None
    events: Sequence[Event] = [stored.opening]
    try:
        if same_rules:
            events = live.round.events
    except Exception:
        if not keeps_failing:
            raise
    shown = [event for event in events if event["type"] != "round_ended"]
    for event in shown:
        table.publisher.show(event)
        live.mark_shown(event, table.clock.now())
    if not same_rules:
        void(table, live, phrase("No winner: the server's rules changed during the round"), shown)
    elif keeps_failing:
        void(table, live, phrase("No winner: a fault in the server stopped the round"), shown)
    elif live.round.end:
        finish(table, live, events)


def _settle(table: LiveTable, stored: models.Round, seat: Seat, events: Sequence[Event]) -> None:
    row, number, end = table.row, seat["seat"], cast(RoundEnded, events[-1])
    # An arranged round is a demonstration: it moves no score, chips or drinks.
    counts = not stored.void and not stored.arranged
    won = counts and number in end["winners"]
    settlement: dict[str, Any] = next(
        (dict(s) for s in end["settlements"] if counts and s["seat"] == number), {}
    )
    tab = {name: value for name, value in settlement.items() if name in Tab.__annotations__}
    if seat["kind"] == "dealer":
        table.change(dealer_wins=row.dealer_wins + won)
    elif seat["kind"] == "computer":
        computer = row.computers.get(str(number))
        if computer and computer["name"] == seat["name"] and (won or tab):  # unless it has gone home
            computer = computer | {"wins": computer["wins"] + won, "tab": computer["tab"] | tab}
            table.change(computers=row.computers | {str(number): computer})
    elif member := table.seating.members.get(seat["id"]):
        table.write.set(member, wins=member.wins + won, tab=member.tab | tab)
        if member.guest_id in table.presence.connected:
            table.write.set(member, last_seen=stored.finished)
        choices = _choices(number, events) if GAMES[stored.game].has_strategy else []
        table.write.add(
            models.Play,
            round_id=stored.pk,
            guest_id=member.guest_id,
            game=stored.game,
            counted=counts and any(hand["seat"] == number for hand in end["hands"]),
            won=won,
            net=settlement.get("net"),
            choices=len(choices),
            by_the_book=sum(choices),
        )


def _choices(seat: int, events: Sequence[Event]) -> list[bool]:
    """For each play that the person chose themselves, whether it was the advised one. Bets are not plays."""
    advice = {e["turn"]: e["advice"] for e in events if e["type"] == "turn" and "amounts" not in e}
    return [
        event["move"] == advice[event["turn"]]
        for event in events
        if event["type"] == "moved"
        and event["seat"] == seat
        and event.get("turn") in advice
        and "by" not in event
    ]
