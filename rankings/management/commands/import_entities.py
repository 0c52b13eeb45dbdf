from rankings.management.importing import ImportCommand
from rankings.models import Category, Import


class Command(ImportCommand):
    help = (
        "Load entities from a file, all or nothing. Its fields: name; optional id, city, region, "
        "website, description, closed_since."
    )
    kind = Import.Kind.ENTITIES

    def next_step(self, category: Category) -> str:
        return f"Next, load their reviews: import_reviews FILE --category {category.slug}"
