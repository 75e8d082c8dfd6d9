"""How the site looks from outside: a link's preview in a chat app, and its icon on a home screen."""

from typing import NamedTuple

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.build import static_files
from tables.lib.links import shared_origin

BAIZE = "#0f4c39"


class Preview(NamedTuple):
    """Chat apps keep it and show it to anyone, so it says nothing of who is at a table."""

    title: str
    description: str
    url: str
    image: str


def preview(request: HttpRequest, path: str, title: str, description: str, game: str = "") -> Preview:
    origin, _ = shared_origin(request)
    picture = f"frontend/previews/{game}.png"
    if picture not in static_files():
        picture = "frontend/previews/lobby.png"
    return Preview(title, description, origin + path, origin + static(picture))


def _icon(name: str, size: int, purpose: str = "any") -> dict[str, str]:
    source = static(f"frontend/icons/{name}.png")
    return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}


@require_safe
@cache_control(no_cache=True)  # the icons' addresses hold the build
def manifest(request: HttpRequest) -> JsonResponse:
    root = reverse("lobby")
    app = {
        "id": root,
        "start_url": root,
        "scope": root,
        "name": gettext("Simple Jack"),
        "short_name": gettext("Simple Jack"),
        "description": gettext("A card table for friends. No sign-up."),
        "display": "standalone",
        "background_color": BAIZE,
        "theme_color": BAIZE,
        "icons": [_icon("192", 192), _icon("512", 512), _icon("maskable", 512, "maskable")],
    }
    return JsonResponse(app, content_type="application/manifest+json")
