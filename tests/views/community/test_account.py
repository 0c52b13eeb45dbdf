import pytest

from rankings.models import Flag, Review, Suspension
from rankings.services.catalogue.suggestions import suggest_entity
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.people.tokens import create_token
from rankings.services.reviews.votes import set_vote
from reviewsite.accounts.models import User
from tests.factories import PASSWORD, make_entity, make_user
from tests.services.moderating import counted, write
from tests.views.accounts.steps import is_signed_in


@pytest.fixture(autouse=True)
def _signed_in(client, visitor):
    client.force_login(visitor)


def test_a_display_name_is_changed_but_never_to_an_address(client, visitor):
    refused = client.post("/accounts/", {"display_name": visitor.email})
    assert "cannot be an email address" in refused.text
    client.post("/accounts/", {"display_name": "李 Robin"})
    assert User.objects.get().display_name == "李 Robin"


def test_a_notice_is_new_only_until_it_is_seen(client, visitor, colleges):
    write(visitor, make_entity(colleges, "<b>Elm</b> 100%"))
    hide_reviews(reviews=Review.objects.all(), reason="off_topic", by=None)
    assert User.objects.get().has_unread_notices
    first, second = (client.get("/accounts/notices/").text for _ in range(2))
    assert "&lt;b&gt;Elm&lt;/b&gt; 100%. It no longer counts. Reason: About something" in first
    assert (">New<" in first, ">New<" in second) == (True, False)
    assert not User.objects.get().has_unread_notices


def test_the_download_has_all_of_ones_own_and_nothing_of_others(client, visitor, colleges):
    elm, other = make_entity(colleges, "Elm"), make_user("Other")
    own, others = write(visitor, elm, text="Très bien"), write(other, elm, text="Their words")
    set_vote(user=visitor, review=others, helpful=True)
    report_review(user=visitor, review=others, reason="spam", note="My note")
    report_review(user=other, review=own, reason="spam", note="Their note")
    hide_reviews(reviews=visitor.reviews.all(), reason="spam", by=None)
    suggest_entity(user=visitor, category=colleges, name="Oak")
    create_token(user=visitor, name="Script", days=30)
    Suspension.objects.create(user=visitor, is_named=False, locks_account=False)

    response = client.get("/accounts/data/")
    data = response.json()
    assert data.pop("account")["email"] == visitor.email
    # That each of the other sections is filled is tested in tests/relations.
    filled = ("reviews", "moderation", "suspensions", "helpful_votes", "reports", "suggestions")
    assert {len(data[name]) for name in (*filled, "notices", "email_addresses", "api_tokens")} == {
        1
    }
    assert (data["reviews"][0]["text"], data["reviews"][0]["about"]) == ("Très bien", "Elm")
    for secret in ("Their", "Other", visitor.password, visitor.api_tokens.get().digest):
        assert secret not in response.text


def test_the_download_says_what_moderation_holds_about_each_review(client, visitor, colleges):
    flagged, approved, referred = (write(visitor, make_entity(colleges), 4) for _ in range(3))
    Flag.objects.bulk_create([Flag(review=flagged), Flag(review=approved, approved_rating=4)])
    Suspension.objects.create(user=visitor, is_named=False).referred.add(referred)
    reviews = client.get("/accounts/data/").json()["reviews"]
    facts = ("flagged", "approved_rating", "referred_to_superusers")
    assert [[review[fact] for fact in facts] for review in reviews] == [
        [True, None, False],
        [False, 4, False],
        [False, None, True],
    ]


def test_deleting_ones_account_takes_the_password(client, visitor, colleges):
    elm = make_entity(colleges)
    write(visitor, elm)
    assert "Incorrect password" in client.post("/accounts/delete/", {"password": "guess"}).text
    assert counted(elm) == [5]
    assert (
        "been deleted" in client.post("/accounts/delete/", {"password": PASSWORD}, follow=True).text
    )
    assert (counted(elm), User.objects.count(), is_signed_in(client)) == ([], 0, False)
