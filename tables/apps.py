from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "The house"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        post_migrate.connect(_after_migrating, sender=self)


def _after_migrating(sender: AppConfig, **_: object) -> None:
    from tables.admin.staff import create_floor_managers

    create_floor_managers(sender)
