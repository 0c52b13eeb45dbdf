"""What a long action must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from django.db.models import Model, QuerySet

from rankings.services.moderation.decisions import reason_label
from rankings.wording.phrases import counted
from reviewsite.accounts.models import User

Rows = QuerySet[Any]


class LongAction(ABC):
    """One person's request about the rows that they selected. `answers` must fit into JSON."""

    model: ClassVar[type[Model]]
    permission: ClassVar[str]
    verb: ClassVar[str]
    most_at_once: ClassVar[int] = 1000  # Of its `parts`. More would take over half a second.

    def __init__(self, *, by: User, ids: Iterable[int], **answers: Any) -> None:
        self.by, self.ids, self.answers = by, sorted(ids), answers

    @property
    def rows(self) -> Any:
        return self.model._default_manager.filter(pk__in=self.ids)

    def parts(self) -> list[Rows]:
        """The rows that make it slow.

        Whoever asks sees whether it became a job, so leave out what they must not know of.
        """
        return [self.rows]

    def is_large(self) -> bool:
        most = self.most_at_once
        return sum(part.order_by().values("pk")[: most + 1].count() for part in self.parts()) > most

    def is_allowed(self) -> bool:
        return self.by.is_staff and self.by.has_perm(self.permission)

    def check(self) -> None:
        """Refuse bad answers while the form is still there to be mended."""
        if "reason" in self.answers:
            reason_label(self.answers["reason"])

    def title(self) -> str:
        return f"{self.verb} {self.counted(len(self.ids))}"

    def counted(self, count: int) -> str:
        names = self.model._meta
        return counted(count, str(names.verbose_name), str(names.verbose_name_plural))

    @abstractmethod
    def perform(self) -> str:
        """Do and log it, in the caller's transaction, and say what was done."""
