"""Every function and filter that a template may use, beside Jinja's own."""

import json
from collections.abc import Callable
from typing import Any

from django.contrib.humanize.templatetags.humanize import naturaltime
from django.template.defaultfilters import capfirst, force_escape, pluralize, urlize
from django.utils.translation import get_language

from rankings.addresses import url
from rankings.charts.trend import percent
from rankings.queries.catalogue.corrections import current_value
from rankings.queries.publishing.regions import regional_rank
from rankings.queries.representatives.claims import evidence_of
from rankings.services.people.who_may_post import is_outsider, who_may_join
from rankings.templating import addresses, formats, lists, people, pictures, scores, ticks
from rankings.views.frame import site_frame
from rankings.views.members_only import is_members_only
from rankings.wording.editions import moves_caveat
from rankings.wording.facts import condition_in_words, fact_value, fact_year
from rankings.wording.markdown import description_html
from rankings.wording.phrases import nth
from rankings.wording.recipes import weight_in_words


def _by_name(*functions: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {function.__name__: function for function in functions}


FUNCTIONS = _by_name(
    addresses.return_here,
    addresses.return_to_draft,
    addresses.static,
    addresses.url_of,
    addresses.with_query,
    get_language,
    is_members_only,
    lists.heaviest,
    is_outsider,
    people.count_referred,
    people.provider_name,
    percent,
    pictures.icon,
    pictures.stars,
    regional_rank,
    site_frame,
    url,
    who_may_join,
)

FILTERS = _by_name(
    addresses.quote,
    capfirst,
    condition_in_words,
    current_value,
    description_html,
    evidence_of,
    fact_value,
    fact_year,
    force_escape,
    formats.date,
    formats.decimals,
    formats.figure,
    formats.initial,
    formats.review_count,
    formats.spaceless,
    formats.truncatechars,
    lists.figures,
    moves_caveat,
    naturaltime,
    nth,
    people.as_detail,
    people.represents_any,
    people.versions,
    people.without_markup,
    pluralize,
    scores.address_in,
    scores.average,
    scores.points,
    scores.ranking_address,
    scores.regional_address,
    scores.working_address,
    ticks.keeping_ticks,
    urlize,
    weight_in_words,
) | {"as_json": json.dumps}
