"""The words of a representative's daily mail."""

from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rankings.models import Entity, Review

MOST_QUOTED = 20
MOST_ENTITIES = 50


class News(NamedTuple):
    entity: Entity
    review_ids: list[int]  # The newest first.


def write_daily_mail(news: list[News], *, unsubscribe: str) -> tuple[str, str]:
    """Its subject and body. It names no author, and its size does not follow the news."""
    count = sum(len(each.review_ids) for each in news)
    subject = ngettext("%s new review", "%s new reviews", count) % f"{count:,}"
    if len(news) == 1:
        subject = _("%(reviews)s of %(name)s") % {"reviews": subject, "name": news[0].entity.name}
    named = news[:MOST_ENTITIES]
    quoted = [each.review_ids[: MOST_QUOTED // len(named)] for each in named]
    reviews = Review.objects.in_bulk([pk for ids in quoted for pk in ids])
    sections = [
        {
            "entity": entity,
            "count": len(all_ids),
            "reviews": [reviews[pk] for pk in ids],
            "more": len(all_ids) - len(ids),
        }
        for (entity, all_ids), ids in zip(named, quoted, strict=True)
    ]
    context = {
        "sections": sections,
        "has_more": len(news) > len(named),
        "site": settings.SITE_URL,
        "unsubscribe": unsubscribe,
    }
    return subject, render_to_string("represented/daily_mail.txt", context)
