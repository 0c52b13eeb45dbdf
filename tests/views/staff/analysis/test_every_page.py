"""What holds for all of the analyses."""

import html
import re

import pytest
from django.core.cache import caches

from rankings.models import Edition, Methodology
from tests.analysed import THIN, TOO_FEW, fill
from tests.factories import make_entity, make_user
from tests.views.staff.analysis.reading import finding_of, rows_of, text_of

ANALYSES = ["compare", "stability", "choose", "manipulation"]
EXPERIMENTS = ["trials", "trial", "distance", "c", "m", "sd"]
NONSENSE = re.compile(r"\b(nan|NaN|inf|None\b(?![. ]))\b")


def pages(category):
    first = category.entities.order_by("pk")[:1]
    return [
        "/staff/",
        *(f"/staff/{name}/{category.slug}/" for name in ANALYSES),
        *(f"/staff/compare/{category.slug}/{entity.pk}/" for entity in first),
        f"/staff/choose/{category.slug}/preview/?prior_weight=1",
    ]


def test_only_staff_with_the_permission_get_in(client, neighborhoods):
    addresses = [*pages(neighborhoods), "/staff/simulator/", "/staff/simulator/like/neighborhoods/"]
    for address in addresses:
        assert client.get(address).url.startswith("/accounts/login/")
    for user in (make_user(is_staff=True), make_user(permissions=["compare_methods"])):
        client.force_login(user)
        assert {client.get(address).status_code for address in addresses} == {403}


def test_every_table_can_be_downloaded_and_nothing_is_changed(analyst, neighborhoods):
    before = list(Methodology.objects.values()), list(Edition.objects.values())
    simulations = [f"/staff/simulator/{name}/?trials=5&reviews=20" for name in EXPERIMENTS]
    for address in [*pages(neighborhoods), *simulations]:
        response = analyst.get(address)
        assert not NONSENSE.search(text_of(response))
        links = re.findall(r'href="([^"]*download=[^"]*)"', response.text)
        assert len(links) >= max(response.text.count("<table"), 1)
        for link in map(html.unescape, links):
            path = "" if link.startswith("/") else address.partition("?")[0]
            first, *_ = rows_of(analyst.get(path + link))
            assert ("C" in first) != ("/simulator/c/" in address)  # That one has a column for each.
    assert (list(Methodology.objects.values()), list(Edition.objects.values())) == before


@pytest.mark.parametrize("case", THIN)
def test_too_little_data_gets_a_sentence(analyst, colleges, case):
    entities, sentence = THIN[case]
    fill(colleges, entities)
    for name in ANALYSES:
        page = analyst.get(f"/staff/{name}/colleges/")
        assert finding_of(page).startswith(TOO_FEW if name == "choose" else sentence)
        assert sentence in text_of(page)
    assert {analyst.get(address).status_code for address in pages(colleges)} == {200}


@pytest.mark.parametrize(
    "entities",
    [
        [{2020: [5, 4, 1]}, {2020: [2, 2]}],
        [{2020: [5]}, {2021: [1]}],
        [{2020: [5] * 5, 2021: [5]}, {2020: [1] * 5, 2021: [1]}],
        [{2015: [5, 1], 2021: [1, 5]}, {2020: [1, 5] * 5}],
    ],
    ids=["one year", "single reviews", "no disagreement", "no difference"],
)
@pytest.mark.parametrize("values", ["prior_weight=1e308&top=1", "prior_weight=1e-300&top=999"])
def test_odd_data_and_extreme_values_give_no_nonsense(analyst, colleges, entities, values):
    fill(colleges, entities)
    for address in pages(colleges):
        response = analyst.get(f"{address.partition('?')[0]}?{values}")
        assert response.status_code == 200
        assert not NONSENSE.search(text_of(response))


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("compare/colleges/?prior_weight=nan", "Enter a number"),
        ("compare/colleges/?prior_weight=-1&download=everyone", "above 0"),
        ("compare/colleges/?prior_mean=6", "from 1 to 5"),
        ("compare/colleges/?prior_mean=mean", 'Give a number, or "average"'),
        ("compare/colleges/?year=2999", "has not begun"),
        ("stability/colleges/?percentile=101", "less than or equal to 100"),
        ("choose/colleges/?top=0", "greater than or equal to 1"),
        ("choose/colleges/preview/?half_life=0", "above 0"),
        ("manipulation/colleges/?threshold=x", "whole number"),
        ("simulator/?trials=1000000", "the most is 50,000,000"),
        ("simulator/c/?trials=30000", "would draw 75,000,000"),
        ("simulator/m/?values=1,9", "less than or equal to 5"),
        ("simulator/sd/?values=1,1,1,1,1,1,1", "Give 1 to 6 numbers"),
    ],
)
def test_a_wrong_setting_is_explained_beside_its_field(analyst, colleges, address, message):
    response = analyst.get(f"/staff/{address}")
    assert response.status_code == 400
    assert message in text_of(response)


def test_what_does_not_exist_is_not_found(analyst, colleges, neighborhoods):
    elsewhere = make_entity(colleges).pk
    for address in [
        "compare/films/",
        f"compare/neighborhoods/{elsewhere}/",
        f"manipulation/neighborhoods/?entity={elsewhere}",
        f"manipulation/neighborhoods/?entity={10**30}",
        "stability/neighborhoods/?download=secrets",
        "simulator/dice/",
    ]:
        assert analyst.get(f"/staff/{address}").status_code == 404


def test_queries_do_not_grow_with_the_entities(analyst, colleges, django_assert_max_num_queries):
    def queries_after_adding(count):
        fill(colleges, [{2020: [1 + n % 5] * (1 + n % 7), 2021: [4]} for n in range(count)])
        for cache in caches.all():
            cache.clear()
        counts = {}
        for address in pages(colleges):
            with django_assert_max_num_queries(30) as queries:
                assert analyst.get(address).status_code == 200
            counts[address] = len(queries)
        return counts

    analyst.get("/")  # The first request of a process reads things that no later one does.
    # With fewer than 20 entities, the back-test and its queries would be left out.
    at_20, at_40 = queries_after_adding(20), queries_after_adding(20)
    assert [address for address in at_20 if at_40[address] > at_20[address]] == []
