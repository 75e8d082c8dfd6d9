"""How a guest is known: by a random token, in a browser's cookie or a program's bearer header."""

import contextlib
import hashlib
import re
import secrets
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from tables.codes import new_code, tidy_code
from tables.lib.text import check_name
from tables.models import Guest, Token
from tables.protocol.faces import FaceChoice
from tables.store.threads import OUTAGE

TOKEN_BYTES = 32
TOKEN_SHAPE = re.compile(r"[\w-]{43}", re.ASCII)
TRANSFER_LASTS = timedelta(minutes=5)
SEEN_TO_WITHIN = timedelta(days=1)


class Credentials(NamedTuple):
    """All that a request offers. Some may be meant for a gateway, or for another server on this host."""

    bearer: str = ""
    cookies: tuple[str, ...] = ()  # the likeliest first
    insists: bool = False  # that the bearer token is ours, so that an unknown one is an error

    @property
    def tokens(self) -> tuple[str, ...]:
        return (self.bearer, *self.cookies)

    def first_known(self, guests: Mapping[str, Guest]) -> str:
        return next((token for token in self.tokens if token in guests), "")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def guests_with(tokens: Iterable[str]) -> dict[str, Guest]:
    """The guest of each token that has one."""
    by_digest = {_digest(token): token for token in tokens if token}
    known = Token.objects.filter(digest__in=by_digest, expires=None).select_related("guest")
    guests = {by_digest[each.digest]: each.guest for each in known}
    now = timezone.now()
    if unseen := [guest.id for guest in guests.values() if guest.last_seen < now - SEEN_TO_WITHIN]:
        with contextlib.suppress(*OUTAGE):  # a full disk is no reason to turn them away
            Guest.objects.filter(id__in=unseen).update(last_seen=now)
    return guests


def _new_token(guest: Guest) -> str:
    token = secrets.token_urlsafe(TOKEN_BYTES)
    Token.objects.create(digest=_digest(token), guest=guest)
    return token


@transaction.atomic
def new_guest(name: str, bot: bool = False, face: FaceChoice | None = None) -> tuple[Guest, str]:
    guest = Guest.objects.create(name=check_name(name), bot=bot, chosen_face=face)
    return guest, _new_token(guest)


@transaction.atomic
def offer_transfer(guest: Guest) -> str:
    code = new_code()
    guest.tokens.exclude(expires=None).delete()
    Token.objects.create(digest=_digest(code), guest=guest, expires=timezone.now() + TRANSFER_LASTS)
    return code


@transaction.atomic
def accept_transfer(code: str) -> tuple[Guest, str] | None:
    offer = Token.objects.filter(digest=_digest(tidy_code(code)), expires__gt=timezone.now())
    found = offer.select_related("guest").first()
    # Whoever deletes it has it, so two devices cannot both use one code.
    return (found.guest, _new_token(found.guest)) if found and offer.delete()[0] else None
