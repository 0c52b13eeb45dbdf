from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import post_migrate

from reviewsite.accounts.rules import check_signup_is_open


class AccountsConfig(AppConfig):
    name = "reviewsite.accounts"

    def ready(self) -> None:
        from reviewsite.accounts.roles import update_roles

        checks.register(check_signup_is_open)
        # `auth` is installed after the site's own applications, so their permissions exist by then.
        post_migrate.connect(update_roles, sender=apps.get_app_config("auth"))
