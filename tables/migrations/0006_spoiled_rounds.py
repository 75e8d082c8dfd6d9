from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0005_net_and_brisk"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="spoiled_rounds",
            field=models.JSONField(editable=False, null=True),
        ),
    ]
