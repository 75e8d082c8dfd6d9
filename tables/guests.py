"""Changes to a guest that their tables must hear of. Each is safe to run again if a table did not answer."""

import asyncio
from collections.abc import Iterable

from asgiref.sync import async_to_sync
from django.db.models import Q

from engine.phrases import RefusalError
from tables.live.house import House
from tables.models import Guest, Table
from tables.names import ERASED_NAME, check_name
from tables.protocol.commands import GuestChanged
from tables.store.erasure import erase_from_history


def rename(house: House, guest: Guest, name: str) -> None:
    guest.name = check_name(name)
    guest.save(update_fields=["name"])
    guest.memberships.filter(seat=None).update(name=guest.name)  # an actor changes the seated ones
    _tell_tables(house, guest, _sat_at(guest))


def set_banned(house: House, guest: Guest, banned: bool) -> None:
    guest.banned = banned
    guest.save(update_fields=["banned"])
    if banned:
        _eject(house, guest)
        _tell_tables(house, guest, _sat_at(guest))


def erase(house: House, guest: Guest) -> None:
    guest.name, guest.erased = ERASED_NAME, True
    guest.save(update_fields=["name", "erased"])
    visited = Q(id__in=guest.memberships.values("table_id")) | Q(id__in=guest.lines.values("table_id"))
    codes = list(Table.objects.filter(visited).values_list("code", flat=True))
    erase_from_history(guest.id)  # first, so that a table that wakes from here on reads no name
    remembering = Table.objects.filter(~Q(owner="") | Q(playing=True), code__in=codes)
    _tell_tables(house, guest, {*remembering.values_list("code", flat=True), *_sat_at(guest)})
    erase_from_history(guest.id)  # whatever those tables wrote before they heard
    guest.tokens.all().delete()  # last, so that they can ask again if a table did not answer
    _eject(house, guest)


def _sat_at(guest: Guest) -> list[str]:
    seated = guest.memberships.exclude(seat=None).values("table_id")
    return list(Table.objects.filter(Q(id__in=seated) | Q(host=guest)).values_list("code", flat=True))


@async_to_sync
async def _eject(house: House, guest: Guest) -> None:
    house.relay.send_to_all("eject", guest.id, guest.banned)


@async_to_sync
async def _tell_tables(house: House, guest: Guest, codes: Iterable[str]) -> None:
    asks = [house.ask(code, GuestChanged(guest=guest.id)) for code in codes]
    for error in await asyncio.gather(*asks, return_exceptions=True):
        if error and not (isinstance(error, RefusalError) and error.code == "no_such_table"):
            raise error
