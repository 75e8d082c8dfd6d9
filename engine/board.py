"""The cards on view, worked out from events alone: all that a spectator knows."""

from collections.abc import Iterable

from engine.events import Event, FinalHand, RoundStarted


class Board:
    start: RoundStarted

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._hands: dict[tuple[int, int], FinalHand] = {}
        for event in events:
            self.see(event)

    def see(self, event: Event) -> None:
        if event["type"] == "round_started":
            self.start = event
            self._hands = {}
            for seat in event["seats"]:
                self.hand(seat["seat"])
        elif event["type"] == "card" or event["type"] == "reveal":
            hand = self.hand(event["seat"], event.get("hand", 1))
            hand["total"] = event["total"]
            if event["card"] is not None:
                hand["cards"].append(event["card"])
        elif event["type"] == "split":
            old = self.hand(event["seat"], event.get("hand", 1))
            new = self.hand(event["seat"], event["new_hand"])
            new["cards"].append(old["cards"].pop())
            old["total"] = new["total"] = event["total"]

    def hand(self, seat: int, number: int = 1) -> FinalHand:
        """The hand's face-up cards and their total."""
        hand = self._hands.setdefault((seat, number), {"seat": seat, "cards": [], "total": 0})
        if number > 1:
            hand["hand"] = number
        return hand

    def final_hands(self) -> list[FinalHand]:
        return [hand for _, hand in sorted(self._hands.items())]
