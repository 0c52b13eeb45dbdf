from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_role"), ("rankings", "0007_carry_over_suspensions")]

    operations = [migrations.RemoveField(model_name="user", name="suspension_reason")]
