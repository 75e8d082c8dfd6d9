from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

MADE_UP = "Lucky Otter, Bold Heron, Calm Badger, Sly Fox, Merry Wren, Quick Hare, Wise Owl, Keen Lynx"


def match_made_up_names(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    guests = apps.get_model("tables", "Guest").objects.using(editor.connection.alias)
    for name in MADE_UP.split(", "):
        guests.filter(name=name).update(chosen_face={"character": name.split()[1].lower()})


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_hosting"),
    ]

    operations = [
        migrations.AddField(
            model_name="guest",
            name="chosen_face",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
        migrations.RunPython(match_made_up_names, migrations.RunPython.noop),
    ]
