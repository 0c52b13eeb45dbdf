"""How a file is to be read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ImportOptions:
    """Plain values, so that they can be stored with the import. Empty means not given."""

    mapping: dict[str, str] = field(default_factory=dict)  # Field to column; "" for no column.
    sheet: str = ""
    skip_invalid: bool = False
    # The rest are for reviews.
    create_entities: bool = False
    rescale: str = ""
    date_order: str = ""
    default_date: str = ""
    repeats: str = ""
