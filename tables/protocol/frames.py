"""What the server sends over a socket, besides the round events of engine/events.py."""

from enum import IntEnum
from typing import Literal, NotRequired, TypedDict

from pydantic_core import to_json

from engine.events import Event, Seat
from engine.phrases import Phrase
from tables.protocol.commands import Reaction
from tables.protocol.faces import Face
from tables.protocol.settings import Settings

State = Literal["idle", "playing", "closed"]
Authority = Literal["host", "operator"]
StageKind = Literal["heat", "final"]


class CloseCode(IntEnum):
    RECONNECT = 4000
    BAD_TOKEN = 4401
    BANNED = SHUT_OUT = 4403
    NO_SUCH_TABLE = 4404
    TOO_LARGE = 4413
    TOO_MANY = 4429


class Player(Seat):
    """Who has a seat for the next round. The current round's own seats are in its `round_started`."""

    wins: int
    net: NotRequired[int]  # with chips: those won here less those lost, so a refill adds nothing
    dealt_in: NotRequired[bool]  # whether this computer has played a round that counted
    connected: NotRequired[bool]
    stand_in: NotRequired[bool]
    face: NotRequired[Face]  # a person's
    score: NotRequired[int]  # in this stage, at a tournament's table


class StageView(TypedDict):
    """A table's part in a tournament."""

    code: str  # the tournament's
    stage: int
    kind: StageKind
    table: int  # its number within the stage
    rounds: int  # in the stage
    round: int  # being played, or last played. Void rounds do not count, and tie-breaks go past `rounds`
    done: bool
    hints: bool  # whether pages may offer them


class TableView(Settings):
    code: str
    state: State
    rounds: int  # how many have begun
    players: list[Player]
    free_seats: int  # for people, counting those that the table can grow by
    line: list[str]  # the guests who wait for a seat, in order
    host: str | None  # who runs the table now
    away_host: str | None  # whom `host` is acting for, until they are back
    paused: Authority | None
    start_queued: bool
    next_settings: Settings | None  # changed during this round, and in force after it
    commitment: str  # of the next round's seed
    arranged: bool  # the next round's deck is
    exhibition: bool
    muted: list[str]
    removed: list[str]  # the latest, if there are very many
    removed_for_good: list[str]  # those of them whom the host cannot let back in
    names: dict[str, str]  # of the muted and the removed, who may have no seat
    faces: dict[str, Face]  # of the same guests
    tournament: NotRequired[StageView]


class TableChanged(TypedDict):
    type: Literal["table"]
    table: TableView


class Countdown(TypedDict):
    seconds: int
    left_ms: int


class ClockChanged(TypedDict):
    """The clock of the open turns. A `turn` event has no clock until one of these follows it."""

    type: Literal["clock"]
    clock: Countdown | None


class ViewersChanged(TypedDict):
    type: Literal["viewers"]
    viewers: int


class Line(TypedDict):
    id: str
    guest: str
    name: str
    text: str
    face: Face


class Said(TypedDict):
    type: Literal["said"]
    line: Line


class LineDeleted(TypedDict):
    type: Literal["line_deleted"]
    line: str


class Reacted(TypedDict):
    type: Literal["reacted"]
    guest: str
    name: str
    reaction: Reaction
    face: Face


class Renamed(TypedDict):
    """The guest's chat lines now have this name and face, as their seat does. An erasure sends one too."""

    type: Literal["renamed"]
    guest: str
    name: str
    face: Face


class Notice(TypedDict):
    type: Literal["notice"]
    text: str


class Unseated(TypedDict):
    """The guest lost their seat without asking to."""

    type: Literal["unseated"]
    guest: str
    message: str
    phrase: Phrase


# Each of these goes out with a `seq`.
TableEvent = (
    Event
    | TableChanged
    | ClockChanged
    | ViewersChanged
    | Said
    | LineDeleted
    | Reacted
    | Renamed
    | Notice
    | Unseated
)


class You(TypedDict):
    id: str | None
    seat: int | None


class Snapshot(TypedDict):
    type: Literal["snapshot"]
    you: You
    build: str  # of the pages: a tab that holds another should reload
    epoch: int
    seq: int
    table: TableView
    events: list[Event]
    clock: Countdown | None
    viewers: int
    chat: list[Line]


class Ack(TypedDict):
    type: Literal["ack"]
    id: NotRequired[str | None]
    seat: NotRequired[int]


class Error(TypedDict):
    type: Literal["error"]
    id: NotRequired[str | None]
    code: str
    message: str
    phrase: Phrase


class Pong(TypedDict):
    type: Literal["pong"]
    id: str | None


class Waiting(TypedDict):
    """The table is held up by its database or by Redis. The next snapshot ends the wait."""

    type: Literal["waiting"]


Reply = Ack | Error
# These are for one viewer, and have no `seq` of their own.
ViewerFrame = Snapshot | Ack | Error | Pong | Waiting


def encode(frame: object) -> str:
    return to_json(frame).decode()
