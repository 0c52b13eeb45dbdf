"""What a page says stays true in the less usual cases."""

from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.factories import make_entity
from tests.views.public.reading import read


def test_what_has_closed_is_promised_no_rank(client, colleges):
    elm = make_entity(colleges, "Elm", closed_since=2020)
    assert "Write the first review" not in read(client, "/rankings/colleges/unreviewed/")
    assert "No score yet No longer ranked" in read(client, elm.get_absolute_url())


def test_a_ranking_says_when_its_reviews_fade(client, colleges, town):
    set_methodology(category=colleges, reason="Fresher.", half_life=2)
    refresh_live(colleges)
    assert "Older reviews count for less" in read(client, "/rankings/colleges/live/")
    assert "Older reviews count for less" not in read(client, "/rankings/colleges/2021/")


def test_a_filter_on_an_empty_ranking_counts_nothing(client, colleges):
    make_entity(colleges, region="WA")
    assert "0 of the 0" not in read(client, "/rankings/colleges/", region="WA")
