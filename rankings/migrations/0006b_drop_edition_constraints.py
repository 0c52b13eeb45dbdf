"""The next migration adds these again, for each star ranking and list.

Among its operations they would keep `makemigrations` from creating a table together with the
columns of its composite key.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rankings", "0006_store_messages_as_json")]

    operations = [
        migrations.RemoveConstraint(model_name="edition", name="one_live_ranking"),
        migrations.RemoveConstraint(model_name="edition", name="one_edition_a_year"),
        migrations.RemoveConstraint(model_name="edition", name="revision_is_unique"),
    ]
