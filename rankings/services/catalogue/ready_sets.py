"""Words and questions to start a category with. Once made, it keeps no tie to its set."""

from dataclasses import dataclass
from typing import Any

from rankings.models import Category
from rankings.models.relation import relations_called
from rankings.services.catalogue.categories import save_category

_SEPTEMBER = 9


@dataclass(frozen=True)
class ReadySet:
    singular: str
    plural: str
    relations: tuple[str, ...]  # None has a stake in the score, which the guidelines forbid.
    questions: tuple[str, ...]
    region: tuple[str, str] = ("region", "regions")
    city: tuple[str, str] = ("city", "cities")
    are_people: bool = False
    year_starts: int = 1

    @property
    def name(self) -> str:
        return self.plural.capitalize()

    def category(self, **own: Any) -> Category:
        """Not yet saved. `own` has the fields that differ from the set's."""
        fields = {
            "name": self.name,
            "slug": self.plural,
            "singular": self.singular,
            "plural": self.plural,
            "region_singular": self.region[0],
            "region_plural": self.region[1],
            "city_singular": self.city[0],
            "city_plural": self.city[1],
            "are_people": self.are_people,
            "year_starts": self.year_starts,
            "stored_relations": relations_called(*self.relations),
        }
        return Category(**fields | own)

    def create(self, **own: Any) -> Category:
        """Save a new category with the set's words and questions."""
        return save_category(self.category(**own), questions=self.questions)


_SETS = [
    ReadySet(
        "college",
        "colleges",
        relations=("Student", "Graduate", "Parent"),
        questions=("Teaching", "Student support", "Housing", "Careers", "Value for money"),
    ),
    ReadySet(
        "school",
        "schools",
        relations=("Parent", "Student", "Former student"),
        questions=("Teaching", "Safety", "Communication", "Activities"),
    ),
    ReadySet(
        "neighborhood",
        "neighborhoods",
        relations=("Resident", "Former resident", "Visitor"),
        questions=("Safety", "Transport", "Parks", "Shops", "Affordability"),
    ),
    ReadySet(
        "course",
        "courses",
        relations=("Undergraduate", "Postgraduate", "Former student"),
        questions=("Teaching", "Materials", "Fair assessment", "Manageable workload"),
        region=("faculty", "faculties"),
        city=("department", "departments"),
        year_starts=_SEPTEMBER,
    ),
    ReadySet(
        "lecturer",
        "lecturers",
        relations=("Undergraduate", "Postgraduate", "Former student"),
        questions=("Clear explanations", "Useful feedback", "Fair grading", "Availability"),
        region=("faculty", "faculties"),
        city=("department", "departments"),
        are_people=True,
        year_starts=_SEPTEMBER,
    ),
]
READY_SETS = {each.plural: each for each in _SETS}
