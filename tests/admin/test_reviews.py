import re
from html import unescape

import pytest

from rankings.admin import actions, base
from rankings.models import Review, Tally
from rankings.queries.search import reviews as finding
from rankings.services.reviews.writing import save_review
from tests.factories import add_reviews, make_entity, make_user

LIST = "/admin/rankings/review/"


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm")


@pytest.fixture
def found(admin_client):
    return lambda **query: list(admin_client.get(LIST, query).context["cl"].result_list)


def shown(page):
    return re.findall(r'name="shown" value="([^"]*)"', page.text)


def stars():
    return Tally.objects.values_list("stars_1", "stars_5").get()


def test_hiding_restoring_and_deleting_keep_the_tally(act, elm):
    one, five, _ = add_reviews(elm, [1, 5, 5])
    assert act("hide", [one]).context["form"].has_error("reason")
    assert "Hid 2 reviews." in act("hide", [one, five], reason="spam").text
    assert stars() == (0, 1)
    act("restore", [one])
    assert stars() == (1, 1)
    act("delete_selected", [one, five], reason="fake")
    assert (stars(), Review.objects.count()) == ((0, 1), 1)


def test_select_all_takes_the_filtered_list_and_only_as_it_was_shown(admin_client, elm):
    first, *_ = add_reviews(elm, [1, 1, 1, 5])
    chosen = {"action": "hide", "select_across": 1, "_selected_action": first.pk}
    asked = admin_client.post(f"{LIST}?rating=1", {**chosen, "index": 0})
    assert asked.context["count"] == 3
    add_reviews(elm, [1])
    confirmed = {**chosen, "post": "yes", "reason": "spam"}
    asked = admin_client.post(f"{LIST}?rating=1", {**confirmed, "count": 3, "shown": shown(asked)})
    assert "has changed" in asked.text
    assert stars() == (4, 1)
    admin_client.post(f"{LIST}?rating=1", {**confirmed, "count": 4, "shown": shown(asked)})
    assert stars() == (0, 1)


def test_past_the_limit_a_list_stops_counting_and_an_action_refuses(
    admin_client, act, elm, monkeypatch
):
    monkeypatch.setattr(base, "MOST_ROWS", 2)
    monkeypatch.setattr(actions, "MOST_ROWS", 2)
    reviews = add_reviews(elm, [1, 1, 5])
    assert "The first 2 reviews." in admin_client.get(LIST).text
    assert "An action takes up to 2" in act("hide", reviews, reason="spam").text
    assert stars() == (2, 1)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("The Café is good", "cafe is"),
        ("The cafe is good", "CAFÉ  IS"),
        ("The CAFE\u0301 is good", "café is"),
        ("In Łódź and Århus", "lodz and arhus"),
        ("Отличная школа", "ОТЛИЧНАЯ"),
        ("很好的学校", "学校"),
        ("It’s fine", "it's"),
        ("It's fine", "it’s"),
        ("100% [sure] é \\o/ ^_^", "0% [sure] e \\o/ ^_^"),
    ],
)
def test_search_finds_a_phrase_however_it_is_typed(found, elm, text, term):
    add_reviews(elm, [3], text="Nothing to see, 100 times, naïvely.")
    assert found(q=term) == []
    wanted = add_reviews(elm, [3], text=text) + add_reviews(elm, [3], title=text)
    assert found(q=term) == wanted[::-1]


@pytest.mark.parametrize("term", ["%", "_", ".*", "(", "\\", "#" + "9" * 30])
def test_signs_in_a_search_are_only_text(found, elm, term):
    add_reviews(elm, [3], text="Très bien")
    assert found(q=term) == []


def test_reviews_are_found_by_entity_number_author_and_filter(found, colleges, elm):
    [ours] = add_reviews(elm, [1], author="Zoë", year=2019)
    make_entity(colleges, "Oak", ratings=[5])
    for query in ({"q": "elm"}, {"q": f"Review {ours.pk}"}, {"q": "zoe"}, {"entity": elm.pk}):
        assert found(**query) == [ours]
    assert found(year=2019, rating=1, category=colleges.pk) == [ours]
    assert found(entity=10**30) == []


def test_a_long_list_is_read_a_part_at_a_time_and_says_so(admin_client, found, elm, monkeypatch):
    monkeypatch.setattr(finding, "MOST_READ", 2)
    signed, _ = save_review(user=make_user("Bashful Owl"), entity=elm, rating=1)
    oldest, other, middle, latest = add_reviews(elm, [5, 1, 5, 5], text="Mould")
    first = admin_client.get(LIST, {"q": "mould", "rating": 5})
    assert list(first.context["cl"].result_list) == [latest, middle]
    link = unescape(re.search(r'href="([^"]+)">Search the earlier ones', first.text)[1])
    second = admin_client.get(LIST + link)
    assert list(second.context["cl"].result_list) == [oldest]
    assert "Search the earlier ones" not in second.text
    assert found(q="elm") == [latest, middle, other, oldest, signed]
    assert found(q="owl") == found(q=f"#{signed.pk}") == [signed]
    save_review(user=signed.user, entity=elm, anonymous=True)
    assert found(q="owl") == []


def test_nothing_gives_away_an_anonymous_author(admin_client, found, colleges, elm):
    author = make_user("Bashful Owl")
    signed, _ = save_review(user=author, entity=make_entity(colleges), rating=4)
    unsigned, _ = save_review(user=author, entity=elm, rating=1, anonymous=True)
    assert found(q="bashful owl") == [signed]
    for page in ("change", "do/hide", "do/suspend", "delete"):
        assert "bashful" not in admin_client.get(f"{LIST}{unsigned.pk}/{page}/").text.lower()
    for lookup in ("user", "user__id__exact", "user__display_name"):
        assert admin_client.get(LIST, {lookup: author.pk}).status_code == 400


def test_authors_are_suspended_through_their_reviews(act, visitor, elm):
    review, _ = save_review(user=visitor, entity=elm, rating=1)
    assert "Suspended the author of 1 review." in act("suspend", [review], reason="spam").text
    assert Review.objects.values_list("status", "user__is_active").get() == ("hidden", False)


@pytest.mark.parametrize("action", ["hide", "restore", "suspend", "delete_selected"])
@pytest.mark.parametrize("edited_after", ["list", "confirmation"])
def test_an_action_leaves_a_review_that_was_edited_since_it_was_shown(
    admin_client, act, visitor, elm, action, edited_after
):
    review, _ = save_review(user=visitor, entity=elm, rating=1)
    act("hide", [review], reason="spam")
    chosen = {"action": action, "_selected_action": review.pk}
    seen = shown(admin_client.get(LIST))
    if edited_after == "list":
        save_review(user=visitor, entity=elm, rating=1, text="Buy essays")
    seen = shown(admin_client.post(LIST, {**chosen, "index": 0, "shown": seen}))
    save_review(user=visitor, entity=elm, rating=1, text="Buy essays")
    refused = admin_client.post(LIST, {**chosen, "post": "yes", "reason": "spam", "shown": seen})
    assert "was edited after you saw it" in refused.text
    assert shown(refused) == seen  # Confirming again is no way round reading it.
    assert Review.objects.values_list("status", "user__is_active").get() == ("held", True)


def test_a_button_on_a_reviews_page_decides_the_version_on_that_page(admin_client, visitor, elm):
    review, _ = save_review(user=visitor, entity=elm, rating=1)

    def hide_button():
        page = admin_client.get(f"{LIST}{review.pk}/change/")
        return re.search(r'href="([^"]+)">Hide<', page.text)[1]

    def confirm(link):
        form = {"post": "yes", "reason": "spam", "shown": shown(admin_client.get(link))}
        return admin_client.post(link, form, follow=True).text

    stale = hide_button()
    save_review(user=visitor, entity=elm, rating=5)
    assert "was edited after you saw it" in confirm(stale)
    assert "Hid 1 review." in confirm(hide_button())
