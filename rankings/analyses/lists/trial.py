"""A recipe that is being tried."""

from dataclasses import dataclass

from rankings.models import Category
from rankings.queries.publishing.list_inputs import ListResult, Sources, Terms
from rankings.scoring.stars import Mask


@dataclass(frozen=True)
class Trial:
    category: Category
    terms: Terms
    year: int
    sources: Sources
    result: ListResult
    top: int

    @property
    def open(self) -> Mask:
        """Of the sources' entities."""
        return self.sources.closed_since > self.year
