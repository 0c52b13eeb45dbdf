"""A drive's labels appear from its fifth visible review, wherever reviews are shown."""

import re

import pytest

from rankings.models import Drive, Review
from rankings.queries.people.personal_data import personal_data
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from tests.drives import invited_write, make_drive
from tests.factories import make_entity


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm", ratings=[5] * 7)


def test_labels_come_with_the_fifth_review_and_go_with_it(
    client, admin_client, command, elm, visitor
):
    drive = make_drive(elm)
    first, *_others = invited_write(drive, [4] * 4)
    invited_write(make_drive(elm), [3])  # Another drive's review does not make up the five.
    report_review(user=visitor, review=first, reason="spam")
    page, api = elm.get_absolute_url(), f"/api/v1/entities/{elm.pk}/reviews/"

    def labelled():
        texts = [
            client.get(page).text,
            client.get(api).text,
            client.get(f"/api/v1/reviews/{first.pk}/").text,
            admin_client.get("/staff/moderation/").text,
            admin_client.get(f"/admin/rankings/review/{first.pk}/change/").text,
            command("export_reviews", "--category", "colleges")[0],
            str(personal_data(first.user)["reviews"]),
        ]
        return (
            {"invited" in text.lower() for text in texts},
            client.get(page, {"label": "invited"}).text.count("<article"),
            len(client.get(api, {"label": "invited"}).json()["results"]),
        )

    assert labelled() == ({False}, 0, 0)
    [fifth] = invited_write(drive, [4])
    assert labelled() == ({True}, 5, 5)
    hide_reviews(reviews=Review.objects.filter(pk=fifth.pk), reason="spam", by=None)
    assert labelled() == ({False}, 0, 0)


def test_the_filter_counts_sorts_and_pages_one_label(client, elm):
    personal = make_drive(elm)
    invited_write(personal, [5] * 5)
    Drive.objects.update(kind="personal")
    reviews = invited_write(make_drive(elm), [1, 2] + [5] * 10)

    def ids(**query):
        text = client.get(elm.get_absolute_url(), {"label": "invited"} | query).text
        return [int(pk) for pk in re.findall(r'id="review-(\d+)"', text)]

    assert ids(sort="highest", page=2) == [reviews[1].pk, reviews[0].pk]
    assert ids(stars=2) == [reviews[1].pk]
    assert len(ids(label="verified")) == 5
    counts = re.findall(r">(\w+) \((\d+)\)</option>", client.get(elm.get_absolute_url()).text)
    assert counts == [("Invited", "12"), ("Verified", "5")]


def test_an_export_with_labels_imports_without_them(colleges, elm, command, tmp_path):
    invited_write(make_drive(elm), [4] * 5)
    command("export_reviews", "--category", "colleges", "--output", file := tmp_path / "all.csv")
    command("import_reviews", file, "--category", "schools", "--create-entities")
    copies = Review.objects.filter(entity__category__slug="schools")
    assert [review.label for review in copies] == [None] * 12
