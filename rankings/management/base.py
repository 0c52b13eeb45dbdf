"""What the site's commands share."""

import sys
from io import TextIOWrapper
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from rankings.management.wording import for_the_terminal
from rankings.models import Category, Series
from rankings.services.locks import hold_lock
from reviewsite.refusals import Refusal
from reviewsite.waiting.writes import unlimited_waits


class SiteCommand(BaseCommand):
    """Works on a new site's empty database, and fails in plain words."""

    requires_system_checks: list[str] = []  # They import every page, which no command needs.

    def execute(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):  # Saved work must not fail over its report.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with unlimited_waits():
                self.prepare_database()
                return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(for_the_terminal(refusal.message)) from None
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from None
        except BrokenPipeError:  # The reader, such as `head`, has seen enough.
            raise SystemExit(1) from None
        except OSError as error:
            raise CommandError(f"{error.filename or 'Error'}: {error.strerror or error}") from None
        except UnicodeEncodeError as error:
            raise CommandError(
                f"Some text does not fit this terminal's encoding: {error}"
            ) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None

    def prepare_database(self) -> None:
        if not _pending_migrations():
            return
        with hold_lock("migrate"):
            # An upgrade is the owner's decision, after a backup. A new site has nothing to lose.
            is_new = Category._meta.db_table not in connection.introspection.table_names()
            if is_new:
                call_command("migrate", verbosity=0, skip_checks=True)
            elif _pending_migrations():
                raise Refusal("The database is from an earlier release. Run `migrate` first.")

    def notice(self, message: str) -> None:
        """Say something on standard error, which leaves standard output to data."""
        self.stderr.write(message, style_func=str)


def find_category(slug: str) -> Category:
    if category := Category.objects.filter(slug=slug).first():
        return category
    known = ", ".join(Category.objects.values_list("slug", flat=True))
    hint = f"There are: {known}." if known else "There is none yet; `import_entities` makes one."
    raise Refusal(f'There is no category "{slug}". {hint}')


def find_series(category: Category, list_slug: str | None) -> Series:
    """The list, or without a slug the star ranking."""
    if list_slug is None:
        return category
    if ranked_list := category.lists.filter(slug=list_slug).first():
        return ranked_list
    known = ", ".join(category.lists.values_list("slug", flat=True))
    hint = f"There are: {known}." if known else "There is none yet; `set_list` makes one."
    raise Refusal(f'{category} has no list "{list_slug}". {hint}')


def _pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
