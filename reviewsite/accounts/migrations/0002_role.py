import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.state import StateApps

# What the first release gave. Whatever of it a group lacks, a superuser took away.
GIVEN = {
    "Moderator": """moderate_review view_review suspend_user view_category view_entity add_entity
        change_entity view_staffaction""",
    "Ranking editor": """add_methodology view_methodology publish_edition view_edition
        compare_methods add_import view_import view_category add_category change_category
        view_entity add_entity change_entity view_job change_job view_staffaction""",
}


def record_roles(apps: StateApps, schema_editor: object) -> None:
    for group in apps.get_model("auth", "Group").objects.filter(name__in=GIVEN):
        apps.get_model("accounts", "Role").objects.create(
            name=group.name, group=group, given=GIVEN[group.name].split()
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Role",
            fields=[
                ("name", models.CharField(max_length=150, primary_key=True, serialize=False)),
                ("given", models.JSONField(default=list)),
                (
                    "group",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="auth.group",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(record_roles, migrations.RunPython.noop),
    ]
