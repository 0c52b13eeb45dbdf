from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_role"), ("rankings", "0003_carry_over_moderation")]

    operations = [migrations.RemoveField(model_name="user", name="suspension_reason")]
