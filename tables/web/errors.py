"""Turns a refusal into an HTTP error."""

from typing import Any

from django.http import JsonResponse

from engine.phrases import RefusalError
from tables.protocol.bodies import Problem
from tables.protocol.refusals import CODES

_STATUSES = sorted({kind.status for kind in CODES.values()})


def or_problem(status: int, body: Any) -> dict[int, Any]:
    """A route's responses, for the OpenAPI document."""
    return {status: body} | dict.fromkeys(_STATUSES, Problem)


def problem_response(refusal: RefusalError) -> JsonResponse:
    status = CODES[refusal.code].status
    body = {"code": refusal.code, "message": str(refusal), "phrase": refusal.reason}
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}}.get(status)
    return JsonResponse(body, status=status, headers=headers)
