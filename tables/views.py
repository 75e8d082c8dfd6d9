"""The routes outside /api/ that are not pages."""

import secrets

from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from engine.phrases import RefusalError, phrase
from engine.shuffle import SEED_BYTES, Deck
from tables.guests.tokens import credential_of
from tables.models import Table
from tables.store.ownership import live_nodes
from tables.store.threads import OUTAGE
from tables.web.errors import problem_response
from tables.web.scope import node_of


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
        healthy = node_of(request).is_healthy
    except OUTAGE:
        healthy = False
    return JsonResponse({"ok": healthy}, status=200 if healthy else 503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not (_has_metrics_token(request) or request.user.is_staff):
        reason = phrase("Metrics need the metrics token, or an admin login.")
        return problem_response(RefusalError("bad_token", reason))
    text = async_to_sync(node_of(request).cluster_metrics.take)(live_nodes())
    return HttpResponse(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _has_metrics_token(request: HttpRequest) -> bool:
    token, is_bearer = credential_of(request)
    wanted = settings.METRICS_TOKEN
    return bool(wanted) and is_bearer and secrets.compare_digest(token.encode(), wanted.encode())
