"""Puts the routes together, and gives every failure the same shape."""

import codecs
import functools
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from pydantic_core import to_json

from engine.phrases import RefusalError, phrase
from tables.api import games, guests, history, tables
from tables.api.access import anyone
from tables.protocol.reading import invalid, read_object
from tables.protocol.refusals import unavailable
from tables.protocol.schema import websocket_schema
from tables.store.threads import OUTAGE
from tables.web.errors import problem_response
from tables.web.scope import node_of


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_object(request.body.removeprefix(codecs.BOM_UTF8), node_of(request).limits.nesting)


class _Renderer(BaseRenderer):
    """The downloads' encoder, so that both write a time the same way."""

    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)


def _on_failure(request: HttpRequest, error: Any) -> HttpResponse:
    cause = error.__cause__ if isinstance(error, HttpError) else error  # Ninja wraps what the parser raises
    if isinstance(cause, ValidationError):
        cause = invalid(cause.errors)
    return problem_response(cause if isinstance(cause, RefusalError) else unavailable())


api = NinjaAPI(
    title="Simple Jack",
    version="1",
    urls_namespace="api",
    docs_url=None,
    parser=_Parser(),
    renderer=_Renderer(),
    auth=anyone,
)
for failure in (RefusalError, HttpError, ValidationError, *OUTAGE):
    api.add_exception_handler(failure, _on_failure)
for module in (guests, games, tables, history):
    api.add_router("", module.router)


def _in_json(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method in plain text."""

    @functools.wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        problem = problem_response(
            RefusalError("wrong_method", phrase("This route does not take that method."))
        )
        problem["Allow"] = response["Allow"]
        return problem

    return wrapped


@csrf_exempt
def _not_found(request: HttpRequest) -> HttpResponse:
    return problem_response(RefusalError("not_found", phrase("There is no such route.")))


_schema = functools.cache(websocket_schema)
app_name = "api"
urlpatterns = [
    *(
        URLPattern(route.pattern, _in_json(route.callback), name=route.name)
        for route in api.urls[0]
        if isinstance(route, URLPattern)
    ),
    path("websocket.schema.json", lambda request: JsonResponse(_schema())),
    re_path("", _not_found),
]
