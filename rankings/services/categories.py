"""Adding and editing categories."""

from django.db import transaction

from rankings.models import Category, CategoryState
from rankings.services.changes import begin_change
from rankings.services.live import refresh_live
from rankings.services.validation import refuse_invalid


@transaction.atomic
def save_category(category: Category) -> Category:
    """Save it. A new one gets the default methodology and an empty live ranking."""
    is_new = category.pk is None
    refuse_invalid(category)
    category.save()
    if is_new:
        CategoryState.objects.create(category=category)
        category.methodologies.create(is_default=True, reason="The default methodology.")
        refresh_live(category)
    else:
        begin_change(category.pk, entities=True)
    return category


def create_category(slug: str) -> Category:
    """A category whose words are guessed from its slug. Staff can mend them in the admin."""
    plural = slug.replace("-", " ").replace("_", " ")
    singular = plural[:-3] + "y" if plural.endswith("ies") else plural.removesuffix("s")
    return save_category(
        Category(slug=slug, name=plural.capitalize(), plural=plural, singular=singular or plural)
    )
