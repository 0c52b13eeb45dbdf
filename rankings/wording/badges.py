"""What a badge says."""

from dataclasses import dataclass, replace

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rankings.models import Edition, ListStanding, Standing
from rankings.queries.publishing.placings import Placing
from rankings.wording.headings import heading_of


@dataclass(frozen=True)
class Badge:
    name: str
    subject: str  # What the figure is of, or why there is none.
    edition: str
    figure: str = ""
    unit: str = ""
    stars: float | None = None

    def in_words(self, site: str) -> str:
        parts = self.name, f"{self.figure} {self.unit}".strip(), self.subject, self.edition, site
        return ". ".join(filter(None, parts)) + "."


def edition_in_words(edition: Edition) -> str:
    words = {"year": edition.year_label, "revision": edition.revision}
    if edition.is_live:
        return _("Live %(year)s, provisional") % words
    if edition.revision > 1:
        return _("%(year)s edition, revision %(revision)s") % words
    return _("%(year)s edition") % words


def badge_of(placing: Placing, show: str = "") -> Badge:
    """`show` is "score" or "rank". Otherwise a list gives its grade, or its rank if it has none."""
    entity, edition, row = placing
    badge = Badge(entity.name, heading_of(edition.series, ""), edition_in_words(edition))
    if row is None:
        if entity.is_closed_in(edition.year):
            why = entity.closure
        else:
            why = _("Not ranked: %(ranking)s") % {"ranking": badge.subject}
        return replace(badge, subject=why)
    if show != "rank" and isinstance(row, Standing):
        reviews = ngettext("Score from %s review", "Score from %s reviews", row.reviews)
        badge = replace(badge, subject=reviews % intcomma(row.reviews), stars=row.score)
        return replace(badge, figure=f"{row.score:.2f}", unit=_("out of 5"))
    if show == "score":
        return replace(badge, figure=f"{row.score:.1f}", unit=_("50 is typical"))
    if show != "rank" and isinstance(row, ListStanding) and row.grade:
        return replace(badge, figure=row.grade, unit=_("grade"))
    ranked = _("of %(ranked)s") % {"ranked": intcomma(edition.ranked)}
    return replace(badge, figure=f"#{intcomma(row.rank)}", unit=ranked)
