from rankings.management.importing import ImportCommand
from rankings.models import Category, Import
from rankings.services.file_fields import ENTITY_FIELDS


class Command(ImportCommand):
    help = (
        "Load entities from a file, all or nothing. It needs a name. "
        f"Its fields: {', '.join(ENTITY_FIELDS)}."
    )
    kind = Import.Kind.ENTITIES

    def next_step(self, category: Category) -> str:
        return (
            f"Next, load their reviews: import_reviews FILE --category {category.slug}\n"
            "For figures about them, there is import_facts."
        )
