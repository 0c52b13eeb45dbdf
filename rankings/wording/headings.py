"""What the page of a star ranking or a list is called."""

from django.utils.translation import gettext as _

from rankings.models import Category, Edition, Series


def heading_of(series: Series, place: str) -> str:
    if isinstance(series, Category):
        words = {"plural": series.plural, "place": place}
        return (_("Best %(plural)s in %(place)s") if place else _("Best %(plural)s")) % words
    return _("%(list)s in %(place)s") % {"list": series, "place": place} if place else series.name


def title_of_page(heading: str, edition: Edition) -> str:
    """A list's name, such as Best value, need not say what it ranks."""
    title = f"{heading}, {_('live ranking') if edition.is_live else edition.year_label}"
    return f"{title} · {edition.category}" if edition.ranked_list_id else title


def description_of(heading: str, series: Series) -> str:
    if isinstance(series, Category):
        sentence = _("%(heading)s, ranked from people’s reviews by a formula you can check.")
        return sentence % {"heading": heading}
    sentence = _("%(heading)s: %(plural)s ranked by a public recipe that you can check.")
    return sentence % {"heading": heading, "plural": series.category.plural}
