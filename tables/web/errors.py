"""Turns a refusal into an HTTP error."""

from typing import Any

from django.http import JsonResponse

from engine.phrases import RefusalError, phrase
from tables.protocol.bodies import Problem

_STATUS = {
    "no_guest": 401,
    "bad_token": 401,
    "banned": 403,
    "cross_site": 403,
    "not_found": 404,
    "no_such_table": 404,
    "no_such_round": 404,
    "no_such_code": 404,
    "wrong_method": 405,
    "too_large": 413,
    "rate_limited": 429,
    "too_many_tables": 429,
    "no_answer": 503,
    "unavailable": 503,
}


def or_problem(status: int, body: Any) -> dict[int, Any]:
    """A route's responses, for the OpenAPI document."""
    return {status: body} | dict.fromkeys(sorted({400, *_STATUS.values()}), Problem)


def problem_response(refusal: RefusalError) -> JsonResponse:
    status = _STATUS.get(refusal.code, 400)
    body = {"code": refusal.code, "message": str(refusal), "phrase": refusal.reason}
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}}.get(status)
    return JsonResponse(body, status=status, headers=headers)


def unavailable() -> RefusalError:
    return RefusalError(
        "unavailable", phrase("The server cannot use its database just now. Try again shortly.")
    )


def too_large(most: int) -> RefusalError:
    return RefusalError("too_large", phrase("A request can be at most %(most)s bytes.", most=most))
