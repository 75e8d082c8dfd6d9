"""Routes for a guest's personal link and devices."""

from django.http import HttpRequest
from ninja import Router, Status

from engine.phrases import RefusalError, phrase
from tables.api.access import SignedIn, guest_only
from tables.api.guests import describe_guest, sign_in, wrong_guess
from tables.guests import devices
from tables.lib.links import personal_path, shared_link
from tables.lib.qr import qr_data_url
from tables.models import Guest
from tables.protocol.bodies import Devices, GuestInfo, GuestWithToken, PersonalKey, PersonalLink
from tables.protocol.refusals import banned
from tables.web.errors import or_problem
from tables.web.middleware import GuestRequest
from tables.web.scope import address, node_of, scope_of

router = Router(tags=["guests"])


@router.post("/guests/me/key", auth=guest_only, response=or_problem(201, PersonalLink))
def make_link(request: SignedIn) -> Status[PersonalLink]:
    """It replaces any earlier one, and is never shown again."""
    url, reachable = shared_link(request, personal_path(devices.new_link_key(request.auth)))
    return Status(201, PersonalLink(url=url, qr_code=qr_data_url(url), reachable=reachable))


@router.delete("/guests/me/key", auth=guest_only, response=or_problem(204, None))
def drop_link(request: SignedIn) -> Status[None]:
    devices.drop_link(request.auth)
    return Status(204, None)


def _owner(request: HttpRequest, key: str) -> Guest:
    guest = devices.owner_of(key)
    if guest is None:
        reason = phrase("That link is wrong, or has been replaced by a newer one.")
        raise wrong_guess(request, RefusalError("no_such_key", reason))
    if guest.banned:
        raise banned()
    return guest


@router.post("/guests/key-owner", response=or_problem(200, GuestInfo))
def read_key_owner(request: HttpRequest, payload: PersonalKey) -> GuestInfo:
    """Whose link it is, so that a page can ask first. It signs nobody in."""
    return describe_guest(_owner(request, payload.key))


@router.post("/guests/sign-in", response=or_problem(200, GuestWithToken))
def sign_in_by_link(request: GuestRequest, payload: PersonalKey) -> GuestWithToken:
    guest = _owner(request, payload.key)
    node_of(request).rate_limits.new_guests.take(address(scope_of(request)))
    return sign_in(request, guest)


@router.get("/guests/me/devices", auth=guest_only, response=or_problem(200, Devices))
def list_devices(request: SignedIn) -> Devices:
    return devices.devices_of(request.auth, request.token)


@router.delete("/guests/me/devices", auth=guest_only, response=or_problem(204, None))
def sign_out_others(request: SignedIn) -> Status[None]:
    """All but the one that asks."""
    _refuse_if_banned(request.auth)
    devices.sign_out_others(node_of(request), request.auth, request.token)
    return Status(204, None)


@router.delete("/guests/me/devices/{device}", auth=guest_only, response=or_problem(204, None))
def sign_out(request: SignedIn, device: str) -> Status[None]:
    _refuse_if_banned(request.auth)
    devices.sign_out(node_of(request), request.auth, device)
    if request.guest_cookie and request.token and request.token.digest.startswith(device):
        request.guest_cookie = ""
    return Status(204, None)


def _refuse_if_banned(guest: Guest) -> None:
    """Their devices are what the ban holds on to."""
    if guest.banned:
        raise banned()
