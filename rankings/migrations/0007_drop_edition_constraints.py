"""`0011` adds these again, for each star ranking and list."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rankings", "0006_store_messages_as_json")]

    operations = [
        migrations.RemoveConstraint(model_name="edition", name="one_live_ranking"),
        migrations.RemoveConstraint(model_name="edition", name="one_edition_a_year"),
        migrations.RemoveConstraint(model_name="edition", name="revision_is_unique"),
    ]
