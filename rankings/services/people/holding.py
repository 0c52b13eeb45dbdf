"""Keeping an account still while it is suspended or deleted, without stopping the whole site."""

from functools import reduce
from operator import or_

from django.db import connection
from django.db.models import PROTECT, Q, QuerySet

from rankings.models import (
    CategoryState,
    Claim,
    Correction,
    Notice,
    Reply,
    Report,
    Review,
    Screening,
    StaffAction,
    Suggestion,
    Vote,
)
from rankings.services.cascade import relations_to
from rankings.services.row_locks import lock_together
from reviewsite.accounts.models import User
from reviewsite.compiled import Rows
from reviewsite.waiting.writes import in_line


def begin_posting(user: User) -> None:
    """Let a suspension or deletion of the account end first, or else make it wait for this.

    Call it before taking a category's turn, and read the account anew after it.
    """
    if connection.vendor == "postgresql":
        # The ORM lacks this weakest lock, for which no notice or sign-in has to wait.
        with in_line(User, user.pk), connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM accounts_user WHERE id = %s FOR KEY SHARE", [user.pk])


def hold_to_suspend(accounts: Rows) -> None:
    """Lock the accounts with these ids, and the categories that they have posted in."""
    _hold(User.objects.filter(pk__in=accounts), _posted_in(accounts))


def hold_to_delete(accounts: Rows) -> None:
    """The same, with every category in which a row goes with them, and the rows that name them."""
    categories = [
        *_posted_in(accounts),
        Vote.objects.filter(user__in=accounts).values("review__entity__category"),
        Suggestion.objects.filter(user__in=accounts).values("category"),
        *(
            model.objects.filter(user__in=accounts).values("entity__category")
            for model in (Claim, Correction, Notice, Screening)
        ),
    ]
    held = Q(pk__in=accounts)
    if User.objects.filter(held, is_superuser=True).exists():
        held |= Q(is_superuser=True)  # Or the last two could leave at the same moment.
    # Whoever holds such a row may yet need an account, so it must not be awaited with those locked.
    naming = (
        field.model._default_manager.filter(**{f"{field.name}__in": accounts})
        for field in relations_to(User)
        # Reviews and votes go under their category's lock, and nobody locks a line of the log.
        if field.remote_field.on_delete is not PROTECT and field.model is not StaffAction
    )
    _hold(User.objects.filter(held), categories, *naming)


def _posted_in(accounts: Rows) -> list[Rows]:
    reports = Report.objects.filter(reporter__in=accounts)
    return [
        Review.objects.filter(user__in=accounts).values("entity__category"),
        Reply.objects.filter(user__in=accounts).values("review__entity__category"),
        reports.values("review__entity__category"),
        reports.values("reply__review__entity__category"),
    ]


def _hold(users: QuerySet[User], categories: list[Rows], *further: Rows) -> None:
    touched = reduce(or_, (Q(pk__in=each) for each in categories))
    lock_together(users, CategoryState.objects.filter(touched), *further)
