"""A list's pages. The scores are those of `worked_list`, which were worked out by hand."""

import csv
import re
from html import unescape

import pytest

from rankings.models import Condition
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.entities import delete_entities
from rankings.services.publishing.editions import publish_year, publish_years, withdraw_edition
from rankings.services.publishing.lists import save_list
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import cancel_methodology
from tests.clock import current_year
from tests.factories import make_entity
from tests.lists import fact_with, make_list, worked_list
from tests.views.public.reading import read, rows

LIST = "/rankings/colleges/by/value/"
WEIGHTS = f"{LIST}live/weights/"


@pytest.fixture
def value(colleges):
    return worked_list(colleges)


def facts_of(category):
    return category.facts.get(slug="graduation"), category.facts.get(slug="price")


def test_a_short_list_has_ranks_figures_and_scores_but_no_grades(client, value):
    assert rows(client, LIST) == [
        "1 B Graduation 70 Price 10,000 53.9",
        "2 A Graduation 90 Price 30,000 53.0",
        "3 C Graduation 70 Price No figure 50.0",
        "4 D Graduation 50 Price 20,000 43.1",
    ]
    assert "A list of fewer than 20 has no grades" in read(client, LIST)
    assert rows(client, LIST, **{"fact.price.min": 15000})[1].startswith("2 D #4 overall")


def test_a_long_list_is_graded_and_its_queries_do_not_grow_with_its_rows(
    client, colleges, django_assert_num_queries
):
    size = fact_with(colleges, "size", {f"N{number}": number for number in range(20)})
    make_list(colleges, {size: 100}, "value")
    client.get(LIST, {"page": 1})
    with django_assert_num_queries(2):
        shown = rows(client, LIST)
    grades = [re.search(r"Grade (\S+)", row)[1] for row in shown]
    assert " ".join(grades) == "A A A- A- B+ B+ B+ B B B B- B- B- C+ C+ C+ C C C- D"


def test_staff_s_words_stay_text(client, colleges):
    fields = {"label": "<i>Fee", "source": "<i>Us", "format": "money", "currency": "<i>"}
    fee = fact_with(colleges, "fee", {"A": 5}, **fields)
    make_list(colleges, {fee: 100}, "value", name="<i>Cheap", reason="<i>Why")
    for address in (
        "/",
        f"{LIST}?fact.fee.min=1",
        f"{WEIGHTS}?weight.<i>=1",
        f"{LIST}methodology/",
    ):
        page = client.get(address).text
        assert "&lt;i&gt;Cheap" in page
        assert "<i>" not in page


def test_editions_have_moves_notes_and_downloads_of_their_own(client, colleges, value):
    first, _second = publish_years(category=colleges, ranked_list=value, years=[2020, 2021])
    fact_with(colleges, "price", {"A": 1}, year=2021)
    publish_year(category=colleges, ranked_list=value, year=2021, correction="A late price.")
    delete_entities(colleges.entities.filter(name="D"))
    shown = rows(client, f"{LIST}2021/")
    assert [row.partition(" Graduation")[0] for row in shown[:2]] == ["1 Up 1 A", "2 Down 1 B"]
    assert "Removed" in shown[3]
    assert "Revision 2, a correction: A late price." in read(client, f"{LIST}2021/")
    assert f'href="{LIST}2021/">See the current one' in client.get(f"{LIST}2021/1/").text

    reply = client.get(f"{LIST}2021/1/download.csv")
    assert "colleges-value-2021-revision-1.csv" in reply["Content-Disposition"]
    best = next(csv.DictReader(reply.getvalue().decode("utf-8-sig").splitlines()))
    assert (best["entity"], float(best["score"])) == ("B", pytest.approx(53.8697, abs=1e-4))

    withdraw_edition(edition=first, reason="Wrong file.")
    assert "2020 edition of Best value This edition was withdrawn. Wrong file." in read(
        client, f"{LIST}2020/", status=404
    )
    assert client.get(f"{LIST}{current_year()}/").url == f"{LIST}live/"
    for missing in ("/rankings/colleges/2021/", "/rankings/colleges/by/no/", f"{LIST}2021/3/"):
        assert client.get(missing).status_code == 404


def test_the_methodology_explains_every_column_of_the_download(client, colleges, value):
    make_list(colleges, {facts_of(colleges)[0]: 50, "reviews": 50}, "value")
    header = client.get(f"{LIST}live/download.csv").getvalue().decode("utf-8-sig").splitlines()[0]
    explained = re.findall(r"<code>(?:… )?(.*?)</code>", client.get(f"{LIST}methodology/").text)
    assert set(re.split("[ ,]", header)) == set(explained)


def test_the_methodology_says_what_each_recipe_changed(client, colleges, value, visitor):
    graduation, price = facts_of(colleges)
    publish_year(category=colleges, ranked_list=value, year=2020)
    make_list(colleges, {price: -100}, "value", from_year=current_year() + 1)
    cancel_methodology(methodology=value.recipes.latest("pk"), reason="Too narrow.")
    make_list(
        colleges,
        {graduation: 70, "reviews": 30},
        "value",
        reason="Voices matter.",
        from_year=current_year() + 2,
        conditions=[Condition(fact=price, maximum=25000)],
        years_averaged=1,
        by=visitor,
    )
    page = read(client, f"{LIST}methodology/")
    assert "Graduation 60% Our staff have not named a source. Price lower is better 40%" in page
    assert (
        "Voices matter. What changed: Graduation: 70% (before: 60%). Price was dropped."
        " Review score was added, at 30%. Now required: Price: at most 25,000."
        " Years averaged: 1 (before: 3)."
    ) in page
    assert "Cancelled before it began" in page
    assert "earlier recipe" not in page

    make_list(colleges, {graduation: 100}, "value")
    assert "2020 edition was made by an earlier recipe: Graduation 60%" in read(
        client, f"{LIST}methodology/"
    )


def test_own_weights_give_another_order_beside_the_published_one(client, value):
    only_graduation = {"weight.fact.graduation": 3, "weight.fact.price": ""}
    assert rows(client, WEIGHTS, **only_graduation) == [  # Φ⁻¹(7/8) = 1.150
        "1 A Published: #2 Graduation 90 61.5",
        "2 B Published: #1 Graduation 70 50.0",
        "2 C Published: #3 Graduation 70 50.0",
        "4 D Published: #4 Graduation 50 38.5",
    ]
    page = client.get(WEIGHTS, only_graduation).text
    assert "This is not the published list." in page
    assert '<meta name="robots" content="noindex">' in page
    scaled = {"weight.fact.graduation": "1,5", "weight.fact.price": "1%"}
    assert rows(client, WEIGHTS, **scaled) == rows(client, WEIGHTS)
    assert rows(client, WEIGHTS)[0].endswith("53.9")


def test_weights_and_filters_keep_each_other(client, value):
    typed = {"weight.fact.price": 0, "fact.price.max": 25000, "fact.price.min": "", "typed": 1}
    address = client.get(WEIGHTS, typed).url
    assert address == f"{WEIGHTS}?fact.price.max=25000&weight.fact.price=0"
    assert rows(client, address)[0].startswith("1 B Yours overall: #2 Published: #1")
    page = unescape(client.get(address).text)
    assert '<input name="fact.price.max" value="25000"' in page
    assert 'form="listing" id="weight.fact.price" name="weight.fact.price" value="0"' in page
    assert 'form="listing">Show my order' in page
    assert f'href="{LIST}live/?fact.price.max=25000">See the published list' in page


def test_a_bad_weight_is_named_and_gives_no_order(client, value):
    for text, said in [
        ("<b>lots", "Price: .<b>lots. is not a number"),
        ("nan", "is not a number"),
        ("-1", "Price: .-1. is below 0"),
        ("1e999", "too large"),
        ("0", "Every weight is 0"),
    ]:
        weights = {"weight.fact.price": text, "weight.fact.graduation": 0}
        assert re.search(said, read(client, WEIGHTS, status=400, **weights))
        assert not rows(client, WEIGHTS, **weights)
    assert "no such factor: fact.gone" in read(client, WEIGHTS, **{"weight.fact.gone": 5})


def test_a_site_without_reviews_leads_to_its_lists(client, colleges, value):
    for address in ("/", "/rankings/colleges/"):
        page = read(client, address)
        assert "Best value Live 1 B 53.9 2 A 53.0" in page
        assert "Nothing is ranked" not in page
    assert f"{LIST}live/</loc>" in client.get("/sitemap-pages.xml").text

    make_entity(colleges, "Ash", ratings=[5])
    refresh_live(colleges)
    value.name = "Bargains"
    save_list(value)
    assert "Colleges Bargains Live 1 B" in read(client, "/")
    assert "Colleges Live 1 Ash" in read(client, "/")
    assert [row[:5] for row in rows(client, "/rankings/colleges/")] == ["1 Ash"]
    for part in ("", "unreviewed/", "methodology/"):
        assert f'href="{LIST}"' in client.get(f"/rankings/colleges/{part}").text


def test_one_category_s_lists_do_not_crowd_another_off_the_home_page(client, colleges, monkeypatch):
    monkeypatch.setattr("rankings.views.public.home._MOST_BOARDS", 2)
    worked_list(colleges)
    make_list(colleges, {facts_of(colleges)[0]: 100}, name="Best overall")
    create_category("schools")
    page = read(client, "/")
    assert "Schools Live Nothing is ranked yet" in page
    assert "Colleges: Best overall" in page


def test_a_list_that_ranks_nothing_says_what_it_takes(client, colleges):
    make_list(colleges, {"reviews": 100}, "value")
    for address in (LIST, WEIGHTS):
        assert "Nothing is ranked yet To be on this list" in read(client, address)
    assert "the same formula as our ranking by reviews" in read(client, f"{LIST}methodology/")


def test_a_factor_whose_figures_are_all_too_old_is_said_to_count_for_nothing(client, colleges):
    size = fact_with(colleges, "size", {"A": 1, "B": 2, "C": 3})
    pay = fact_with(colleges, "pay", {"A": 1, "B": 2}, year=2015)
    ranked_list = make_list(colleges, {size: 70, pay: 30}, "value")
    publish_year(category=colleges, ranked_list=ranked_list, year=2020)

    assert "Pay should weigh 30%, but counts for nothing here" in read(client, f"{LIST}live/")
    assert "counts for nothing" not in read(client, f"{LIST}2020/", **{"fact.size.min": 3})
