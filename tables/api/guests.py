"""Routes for becoming a guest, and for being one."""

from ninja import Router, Status

from engine.phrases import RefusalError, phrase
from tables.api.access import SignedIn, guest_only
from tables.guests import changes, tokens
from tables.models import Guest
from tables.protocol.bodies import (
    GuestChanges,
    GuestInfo,
    GuestWithToken,
    NewGuest,
    TableInfo,
    Transfer,
    TransferCode,
    Visitor,
)
from tables.protocol.refusals import banned
from tables.records import directory
from tables.web.errors import or_problem
from tables.web.middleware import GuestRequest
from tables.web.scope import address, node_of, scope_of

router = Router(tags=["guests"])


def _info(guest: Guest) -> GuestInfo:
    return GuestInfo(id=guest.id, name=guest.name, bot=guest.bot, face=guest.face)


def _sign_in(request: GuestRequest, guest: Guest, token: str) -> GuestWithToken:
    request.guest_cookie = token
    return GuestWithToken(**_info(guest).model_dump(), token=token)


@router.post("/guests", response=or_problem(201, GuestWithToken))
def create_guest(request: GuestRequest, payload: NewGuest) -> Status[GuestWithToken]:
    if request.guest and request.guest.banned:
        raise banned()
    node_of(request).rate_limits.new_guests.take(address(scope_of(request)))
    return Status(201, _sign_in(request, *tokens.new_guest(payload.name, payload.bot, payload.face)))


@router.get("/visitor", response=or_problem(200, Visitor))
def read_visitor(request: GuestRequest) -> Visitor:
    return Visitor(guest=_info(request.guest) if request.guest else None)


@router.get("/guests/me", auth=guest_only, response=or_problem(200, GuestInfo))
def read_guest(request: SignedIn) -> GuestInfo:
    return _info(request.auth)


@router.patch("/guests/me", auth=guest_only, response=or_problem(200, GuestInfo))
def rename_guest(request: SignedIn, payload: GuestChanges) -> GuestInfo:
    node_of(request).rate_limits.chat.take(request.auth.id)  # every table that they sit at is told
    changes.rename(node_of(request), request.auth, payload.name, payload.face)
    return _info(request.auth)


@router.delete("/guests/me", auth=guest_only, response=or_problem(204, None))
def erase_guest(request: SignedIn) -> Status[None]:
    changes.erase(node_of(request), request.auth)
    if not request.auth.banned:  # the cookie is what the ban holds on to
        request.guest_cookie = ""
    return Status(204, None)


@router.post("/guests/me/transfer", auth=guest_only, response=or_problem(201, Transfer))
def offer_transfer(request: SignedIn) -> Status[Transfer]:
    code = tokens.offer_transfer(request.auth)
    return Status(201, Transfer(code=code, expires_in=tokens.TRANSFER_LASTS.seconds))


@router.post("/guests/transfer", response=or_problem(200, GuestWithToken))
def accept_transfer(request: GuestRequest, payload: TransferCode) -> GuestWithToken:
    wrong_codes, asker = node_of(request).rate_limits.wrong_codes, address(scope_of(request))
    if wrong_codes.is_spent(asker):
        raise wrong_codes.refusal()
    if accepted := tokens.accept_transfer(payload.code):
        return _sign_in(request, *accepted)
    wrong_codes.take(asker)
    raise RefusalError("no_such_code", phrase("That code is wrong, used or too old. Get a new one."))


@router.get("/guests/me/tables", auth=guest_only, response=or_problem(200, list[TableInfo]))
def own_tables(request: SignedIn) -> list[TableInfo]:
    return directory.tables_of(request.auth)
