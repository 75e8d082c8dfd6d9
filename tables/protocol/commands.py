"""What a table can be told: by a client over its socket, or for the operator from inside the server."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Count = Annotated[int, Field(ge=1, le=2**31 - 1)]
Word = Annotated[str, StringConstraints(max_length=64)]
Key = Annotated[str, StringConstraints(pattern="^[0-9A-Za-z]{1,32}$")]
PaceMs = Annotated[int, Field(ge=0, le=5000)]
TurnSeconds = Annotated[int, Field(ge=1, le=300)]
Hex32 = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
Reaction = Literal["clap", "laugh", "wow", "ouch", "cheers"]
MAX_CHAT_LENGTH = 200
MAX_NOTICE_LENGTH = 500


class Strict(BaseModel):
    # "2" and true are not numbers. Unknown fields pass, so that newer clients work with older servers.
    model_config = ConfigDict(strict=True, extra="ignore")


class Changes(Strict):
    """Settings to change. One that is left out stays as it is; a null `turn_seconds` means no clock."""

    game: Word | None = None
    seats: int | None = None
    options: dict[Word, bool | int] | None = None
    pace_ms: PaceMs | None = None
    turn_seconds: TurnSeconds | None = None
    listed: bool | None = None
    locked: bool | None = None
    auto_deal: bool | None = None
    chat: bool | None = None


class Command(Strict):
    id: Annotated[str, StringConstraints(max_length=128)] | None = None

    def as_sent(self) -> dict[str, Any]:
        """For another process. A field that was left out stays out."""
        return self.model_dump(include=self.model_fields_set - {"id"} | {"type"})


class Ping(Command):
    type: Literal["ping"] = "ping"


class Sync(Command):
    type: Literal["sync"] = "sync"


class Sit(Command):
    type: Literal["sit"] = "sit"
    seat: int | None = None


class Leave(Command):
    type: Literal["leave"] = "leave"


class Start(Command):
    type: Literal["start"] = "start"
    round: Count | None = None


class Move(Command):
    type: Literal["move"] = "move"
    round: Count
    turn: Count
    move: Word
    amount: int | None = None


class Contribute(Command):
    type: Literal["contribute"] = "contribute"
    commitment: Hex32
    value: Hex32


class Say(Command):
    type: Literal["say"] = "say"
    text: Annotated[str, StringConstraints(max_length=MAX_CHAT_LENGTH)]


class React(Command):
    type: Literal["react"] = "react"
    reaction: Reaction


class Configure(Command, Changes):
    type: Literal["configure"] = "configure"


class Pause(Command):
    type: Literal["pause"] = "pause"
    paused: bool = True


class Remove(Command):
    type: Literal["remove"] = "remove"
    guest: Key


class Mute(Command):
    type: Literal["mute"] = "mute"
    guest: Key
    muted: bool = True


class SendHome(Command):
    type: Literal["send_home"] = "send_home"


PlayerCommand = Sit | Leave | Start | Move | Contribute | Say | React
HostCommand = Configure | Pause | Remove | Mute | SendHome
ClientCommand = Annotated[Ping | Sync | PlayerCommand | HostCommand, Field(discriminator="type")]


class Void(Command):
    """Ends this round with no result."""

    type: Literal["void"] = "void"
    round: Count


class Close(Command):
    """Voids any round and ends play for good. The history stays."""

    type: Literal["close"] = "close"


class Delete(Command):
    type: Literal["delete"] = "delete"


class Notify(Command):
    type: Literal["notify"] = "notify"
    text: Annotated[str, StringConstraints(min_length=1, max_length=MAX_NOTICE_LENGTH)]


class Arrange(Command):
    """The next round's cards by name, first dealt first. Null goes back to a shuffle."""

    type: Literal["arrange"] = "arrange"
    deck: list[str] | None


class DeleteLine(Command):
    type: Literal["delete_line"] = "delete_line"
    line: Key


class GuestChanged(Command):
    """The guest's row was renamed, banned or erased: read it again."""

    type: Literal["guest_changed"] = "guest_changed"
    guest: Key


class UnknownCommand(Command):
    """One that a process of a later version passed on. The actor refuses it."""

    type: str


# No socket can send these. The operator may also send any HostCommand.
OperatorCommand = Void | Close | Delete | Notify | Arrange | DeleteLine | GuestChanged
TableCommand = Annotated[PlayerCommand | HostCommand | OperatorCommand, Field(discriminator="type")]
