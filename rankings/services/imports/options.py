"""How a file is to be read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ImportOptions:
    """Plain values, so that they can be stored with the import. Empty means not given."""

    mapping: dict[str, str] = field(default_factory=dict)  # Field to column; "" for no column.
    guessed: list[str] = field(default_factory=list)  # Those of its fields that a form proposed.
    labels: dict[str, str] = field(default_factory=dict)  # Of questions or facts, by slug.
    sheet: str = ""
    encoding: str = ""
    header_row: int = 0
    missing: list[str] = field(default_factory=list)  # Cells that mean "no value".
    skip_invalid: bool = False
    restore_deleted: bool = False
    matches: dict[str, str] = field(default_factory=dict)  # A near miss, to the name on the site.
    # For reviews and facts.
    create_entities: bool = False
    places_apart: bool = False  # Staff confirm that a guessed city or region is the entity's.
    # For facts.
    formats: dict[str, str] = field(default_factory=dict)  # By slug.
    year: str = ""
    source: str = ""
    decimal: str = ""
    # For reviews.
    entity: str = ""  # The one that the whole file is about.
    grid: str = ""  # How the headers start of columns that each rate one entity.
    scale: str = ""  # Answers in words, from the worst to the best, with commas between.
    rescale: str = ""
    date_order: str = ""
    default_date: str = ""
    repeats: str = ""

    @property
    def is_spread(self) -> bool:
        """Whether these name the entities, which the file's rows then do not."""
        return bool(self.entity or self.grid)

    def was_chosen(self, name: str) -> bool:
        """Whether staff themselves said which column this field is in."""
        return name in self.mapping and name not in self.guessed
