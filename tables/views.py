"""The routes outside /api/ that are not pages."""

import secrets

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.shuffle import SEED_BYTES, Deck
from tables.asgi_scope import house_of
from tables.models import Table
from tables.store.lanes import OUTAGE


@require_safe
@never_cache
def shuffle(request: HttpRequest) -> JsonResponse:
    cards = Deck.shuffled(secrets.token_bytes(SEED_BYTES)).draw_all()
    return JsonResponse([{"suit": card.suit.upper(), "value": card.code[1:]} for card in cards], safe=False)


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        Table.objects.exists()
        healthy = house_of(request).is_healthy
    except OUTAGE:
        healthy = False
    return JsonResponse({"ok": healthy}, status=200 if healthy else 503)
