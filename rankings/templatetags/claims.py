"""What pages say of claims, corrections and representatives' words."""

import json
from html import unescape

from django import template
from django.utils.html import strip_tags

from rankings.models import Correction
from rankings.queries.catalogue.corrections import current_value
from rankings.queries.people.claims import evidence_of
from rankings.wording.facts import fact_value
from rankings.wording.markdown import description_html

register = template.Library()
register.filter(current_value)
register.filter(description_html)
register.filter(evidence_of)
register.filter("as_json", lambda value: json.dumps(value))


@register.filter
def as_detail(value: float | str | None, correction: Correction) -> str:
    if value is None or value == "":
        return "(empty)"
    return fact_value(value, correction.fact, exact=True) if correction.fact else str(value)


@register.filter
def without_markup(html: str) -> str:
    return "\n".join(filter(None, unescape(strip_tags(html)).splitlines()))
