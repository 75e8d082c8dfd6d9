"""Routes a command to its handler, once it is known that the sender may give it."""

from collections.abc import Awaitable, Callable
from typing import Any

from engine.phrases import RefusalError, phrase
from tables.live import host_commands, operator_commands, player_commands
from tables.live.table import LiveTable
from tables.protocol import commands
from tables.protocol.commands import Command, HostCommand

Handler = Callable[[LiveTable, Any, Any], Awaitable[None]]

HANDLERS: dict[type[Command], Handler] = {
    commands.Sit: player_commands.sit,
    commands.Leave: player_commands.leave,
    commands.Start: player_commands.start,
    commands.Move: player_commands.move,
    commands.Contribute: player_commands.contribute,
    commands.Say: player_commands.say,
    commands.React: player_commands.react,
    commands.Configure: host_commands.configure,
    commands.Pause: host_commands.pause,
    commands.Remove: host_commands.remove,
    commands.Mute: host_commands.mute,
    commands.SendHome: host_commands.send_home,
    commands.Void: operator_commands.void,
    commands.Close: operator_commands.close,
    commands.Delete: operator_commands.delete,
    commands.Notify: operator_commands.notify,
    commands.Arrange: operator_commands.arrange,
    commands.DeleteLine: operator_commands.delete_line,
    commands.GuestChanged: operator_commands.guest_changed,
}
# A move is among these so that one sent again is still acknowledged.
_AT_A_CLOSED_TABLE = (
    commands.Move,
    commands.Close,
    commands.Delete,
    commands.DeleteLine,
    commands.GuestChanged,
)


async def obey(table: LiveTable, guest: str | None, command: Command) -> None:
    """`guest` is None when the operator asks. Raises RefusalError with nothing changed."""
    if table.row.closed and not isinstance(command, _AT_A_CLOSED_TABLE):
        raise RefusalError("closed", phrase("This table has been closed."))
    if guest and isinstance(command, HostCommand) and guest != table.row.host_id:
        raise RefusalError("not_host", phrase("Only the host can do that."))
    await HANDLERS[type(command)](table, guest, command)
