"""Settings for a server that counts its own work, and tells it at /work. Counts, unlike times, repeat."""

import sys
import threading
import unicodedata

from django.http import JsonResponse

from simple_jack_site.settings import *  # noqa: F403
from simple_jack_site.settings import MIDDLEWARE

MIDDLEWARE = [f"{__name__}.telling", *MIDDLEWARE]
_work = {"calls": 0, "normalised": 0}


def _count(frame, event, argument):
    if event in ("call", "c_call"):
        _work["calls"] += 1


def _normalize(form, text, normalize=unicodedata.normalize):
    """The one call that is quadratic inside, where no count of calls can see it."""
    _work["normalised"] = max(_work["normalised"], len(text))
    return normalize(form, text[:1000])


def telling(get_response):
    unicodedata.normalize = _normalize
    threading.setprofile(_count)
    sys.setprofile(_count)

    def middleware(request):
        if request.path != "/work":
            return get_response(request)
        told = JsonResponse(_work)
        _work.update(calls=0, normalised=0)
        return told

    return middleware
