"""The figures on the admin's front page."""

from django import template
from django.conf import settings
from django.db import connection
from django.db.models import Count, Sum
from django.http import HttpRequest

from tables.guests.invitations import UNREVIEWED
from tables.models import Guest, Table
from tables.records.housekeeping import awake
from tables.web.scope import node_of

register = template.Library()

_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


@register.simple_tag
def server_figures(request: HttpRequest) -> dict[str, object]:
    with connection.cursor() as cursor:
        cursor.execute(_SIZE[connection.vendor])
        [size] = cursor.fetchone()
    running = Table.objects.filter(awake(node_of(request).id), closed=False).aggregate(
        tables=Count("id"), seated=Sum("people", default=0), watching=Sum("spectators", default=0)
    )
    return {**running, "database": connection.display_name, "size": size}


@register.simple_tag
def unreviewed_members() -> int:
    return Guest.objects.filter(UNREVIEWED).count() if settings.BY_INVITATION else 0
