from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "reviewsite.accounts"

    def ready(self) -> None:
        from reviewsite.accounts.roles import create_roles

        # `auth` is installed after the site's own applications, so their permissions exist by then.
        post_migrate.connect(create_roles, sender=apps.get_app_config("auth"))
