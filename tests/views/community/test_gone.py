from urllib.parse import quote

import pytest
from django.urls import reverse

from rankings.models import Review
from rankings.services.moderation.decisions import hide_reviews
from tests.factories import add_reviews, make_entity
from tests.views.public.reading import words


@pytest.mark.parametrize("name", ["vote", "report-review", "report-reply"])
def test_hidden_and_deleted_get_the_same_page_which_leads_back(member, colleges, name):
    ash = make_entity(colleges, "Ash")
    [hidden] = add_reviews(ash, [1], text="Dull.")
    back = ash.get_absolute_url()
    assert f"/report/{hidden.pk}/?next={quote(back, safe='')}" in member.get(back).text
    hide_reviews(reviews=Review.objects.all(), reason="spam", by=None)
    replies = [
        member.post(reverse(name, args=[pk]), {"next": back}) for pk in (hidden.pk, hidden.pk + 1)
    ]
    assert [reply.status_code for reply in replies] == [404, 404]
    assert words(replies[0].text) == words(replies[1].text)
    assert all(f'href="{back}#reviews"' in reply.text for reply in replies)
    astray = member.get(reverse(name, args=[hidden.pk]), {"next": "//elsewhere.example/"})
    assert "Go to the home page" in astray.text
