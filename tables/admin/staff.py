"""Who may run the tables: the Floor manager group, and what a failed login counts against."""

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.http import HttpRequest

from tables.lib.limits import network_of

FLOOR_MANAGER = "Floor manager"
FLOOR_MANAGER_MAY = (
    *("view_table", "change_table", "moderate_table"),
    *("view_tournament", "moderate_tournament"),
    *("view_guest", "change_guest", "ban_guest"),
    *("view_invitation", "withdraw_invitation"),
    *("view_round", "view_chatline", "moderate_chatline"),
)


def create_floor_managers(app: AppConfig) -> None:
    """Only if the group is missing, so that an operator's changes to it last."""
    create_permissions(app, verbosity=0)  # Django's own turn to do so comes after ours
    group, is_new = Group.objects.get_or_create(name=FLOOR_MANAGER)
    if is_new:
        group.permissions.set(
            Permission.objects.filter(content_type__app_label=app.label, codename__in=FLOOR_MANAGER_MAY)
        )


def login_address(request: HttpRequest) -> str | None:
    return network_of(request.META.get("REMOTE_ADDR", "")).partition("/")[0] or None
