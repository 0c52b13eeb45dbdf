"""A list's pages beside the star ranking's, when neither has been rendered before."""

from functools import partial
from statistics import median

from django.test import Client

from benchmarks.data import Shape, create_reviews, settle
from benchmarks.list_editions import create_list
from benchmarks.racing import Race, timed
from rankings.models.ranked_list import category_of, list_of
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.views.public.listing import PAGE_SIZE
from rankings.years import JANUARY

_PAGES_A_ROUND = 5


def rendering(entities):
    """A list's page may take twice as long, which is a ratio of 0.5."""
    star_ranking = create_reviews("rated", Shape(3 * entities, entities, largest=100))
    ranked_list = create_list(star_ranking).ranked_list
    for each in (star_ranking, ranked_list):  # So that their rows have moves.
        publish_year(
            category=category_of(each), ranked_list=list_of(each), year=JANUARY.current_year - 1
        )
        refresh_live(each)
    settle()
    usual = partial(_render, f"{star_ranking.get_absolute_url()}live/?")
    live = f"{ranked_list.get_absolute_url()}live/"
    filters = "fact.fact-0.min=700&fact.fact-1.max=1300"
    weights = "weight.fact.fact-0={number}&weight.fact.fact-7=40"
    for name, address in [
        ("List page, filtered", f"{live}?{filters}"),
        ("List page, own weights", f"{live}weights/?{weights}"),
        ("List page, own weights and filtered", f"{live}weights/?{weights}&{filters}"),
    ]:
        yield Race(name, 0.5, usual, partial(_render, address))


def _render(address, round_):
    """Each request is for another page, and with other weights."""
    client, bodies = Client(headers={"host": "localhost"}), []

    def visit(number):
        bodies.append(client.get(f"{address.format(number=number)}&page={number + 1}").text)

    first = round_ * _PAGES_A_ROUND
    seconds = median(timed(visit, number) for number in range(first, first + _PAGES_A_ROUND))
    return seconds, all(body.count('class="name"') == PAGE_SIZE for body in bodies)
