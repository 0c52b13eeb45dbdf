"""Adding, editing and removing categories."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.text import slugify

from rankings.folding import fold
from rankings.models import Category, CategoryState, Question, Review
from rankings.services.cascade import delete_row
from rankings.services.catalogue.levels import empty_dropped_levels
from rankings.services.catalogue.relations import keep_used_relations
from rankings.services.catalogue.year_start import change_year_start
from rankings.services.locks import import_lock_name, is_held, lock_category
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.deletion import delist_reviews
from rankings.services.reviews.questions import save_question
from rankings.services.site.staff_log import log_action
from rankings.services.validation import refuse_invalid
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


@transaction.atomic
def save_category(
    category: Category, *, questions: Iterable[str] = (), erase_places: bool = False
) -> Category:
    """Save it. A new one gets the default methodology, an empty live ranking and `questions`."""
    refuse_invalid(category)
    if category.pk:
        month = category.year_starts
        lock_category(category)
        begin_change(category.pk, entities=True)
        empty_dropped_levels(category, erase=erase_places)
        keep_used_relations(category)
        category.save()
        if month != category.year_starts:
            change_year_start(category, month)
    else:
        keep_used_relations(category)
        category.save()
        CategoryState.objects.create(category=category)
        category.methodologies.create(is_default=True, reason="The default methodology.")
        for label in questions:
            _ask(category, label)
        refresh_live(category)
    return category


@transaction.atomic
def set_year_start(category: Category, month: int, *, by: User | None) -> bool:
    """Change that alone, and log it. Returns whether it was another month before."""
    lock_category(category)
    if category.year_starts == month:
        return False
    begin_change(category.pk, entities=True)
    change_year_start(category, month)
    reason = f"Its year starts in {category.calendar.month_name}."
    log_action(by=by, action="Changed a category", target=category, reason=reason)
    return True


def _ask(category: Category, label: str) -> None:
    try:
        save_question(Question(category=category, slug=slugify(fold(label))[:50], label=label))
    except Refusal as refusal:
        raise Refusal(f"“{label}”: {refusal}", field="first_questions") from None


@transaction.atomic
def delete_category(category: Category) -> None:
    """Delete it with all its entities, reviews and history."""
    lock_category(category)
    begin_change(category.pk)
    if category.all_editions.published().exists():
        raise Refusal(f"{category} has published editions. Withdraw them first.")
    if is_held(import_lock_name(category.slug)):
        raise Refusal(f"An import into {category} is running. Wait until it has ended.")
    delist_reviews(Review.objects.filter(entity__category=category), with_category=True)
    delete_row(category)


def create_category(slug: str) -> Category:
    """A category whose words are guessed from its slug. Staff can mend them in the admin."""
    plural = slug.replace("-", " ").replace("_", " ")
    singular = plural[:-3] + "y" if plural.endswith("ies") else plural.removesuffix("s")
    return save_category(
        Category(slug=slug, name=plural.capitalize(), plural=plural, singular=singular or plural)
    )
