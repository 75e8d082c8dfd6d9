"""Turns a refusal into an HTTP error."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse

from engine.phrases import RefusalError, phrase
from tables.protocol.bodies import Problem
from tables.protocol.refusals import CODES

View = Callable[[HttpRequest], HttpResponse]

PROBLEM_STATUSES = sorted({kind.status for kind in CODES.values()} - {426})  # that is a socket's alone


def or_problem(status: int, body: Any) -> dict[int, Any]:
    """A route's responses. The OpenAPI document repeats the problem for each of its statuses.

    Listing them all here would have Ninja build a model for each, in every route, at every start.
    """
    return {status: body, 400: Problem}


def problem_response(refusal: RefusalError) -> JsonResponse:
    status = CODES[refusal.code].status
    body = {"code": refusal.code, "message": str(refusal), "phrase": refusal.reason}
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}}.get(status)
    return JsonResponse(body, status=status, headers=headers)


def wrong_method_in_json(get_response: View) -> View:
    """Middleware, because Ninja answers a wrong method in plain text."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (isinstance(response, HttpResponseNotAllowed) and request.path_info.startswith("/api/")):
            return response
        reason = phrase("This route does not take that method.")
        problem = problem_response(RefusalError("wrong_method", reason))
        problem["Allow"] = response["Allow"]
        return problem

    return middleware
