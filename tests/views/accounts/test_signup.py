import re
from datetime import date

import pytest
from django.core import mail, serializers
from django.core.management import call_command
from django.test import Client

from rankings.services.reviews.writing import save_review
from rankings.views.accounts.age import age_on
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed
from tests.factories import PASSWORD, make_entity, run_jobs
from tests.views.accounts.steps import is_signed_in, link_in_last_mail, sign_in, sign_up

pytestmark = pytest.mark.django_db


def test_on_localhost_signing_up_signs_in_at_once(client):
    response = sign_up(client, email="Robin@Example.COM", next="/search/")
    user = User.objects.get()
    assert (user.email, user.display_name) == ("robin@example.com", "Robin")
    assert response.url == "/search/"
    assert is_signed_in(client)


def test_the_birth_date_is_not_kept(client):
    sign_up(client)
    stored = serializers.serialize("json", User.objects.all()) + str(dict(client.session))
    assert "1990-05" not in stored


def test_the_form_does_not_hint_at_the_age(client):
    form = re.search(r"(?s)<main.*</main>", client.get("/accounts/signup/").text)[0]
    assert "Date of birth" in form
    assert not re.search(r"\b13\b", form)


@pytest.mark.parametrize(
    ("day", "born", "age"),
    [
        (date(2026, 5, 16), date(2013, 5, 17), 12),
        (date(2026, 5, 17), date(2013, 5, 17), 13),
        (date(2025, 2, 28), date(2012, 2, 29), 12),
        (date(2025, 3, 1), date(2012, 2, 29), 13),
    ],
)
def test_age_turns_on_the_birthday(day, born, age):
    assert age_on(day, born=born) == age


def test_a_child_is_turned_away_and_cannot_go_back_with_another_date(client, time_machine):
    time_machine.move_to("2026-05-16 12:00")
    assert sign_up(client, birth_date="2013-05-17").status_code == 403
    assert sign_up(client, birth_date="1990-05-17").status_code == 403
    assert not User.objects.exists()
    assert sign_up(Client(), birth_date="2013-05-16").status_code == 302


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("display_name", "robin@example.com", "cannot be an email address"),
        ("display_name", "robin＠example.com", "cannot be an email address"),
        ("display_name", "\u200b", "at least one letter"),
        ("display_name", "Robin\u202e", "control characters"),
        ("display_name", "R" * 61, "at most 60"),
        ("email", "r" * 250 + "@example.com", "at most 254"),
        ("password1", "password", "too common"),
        ("birth_date", "2999-01-01", "Check the year"),
        ("birth_date", "0090-01-01", "Check the year"),
        ("birth_date", "soon", "valid date"),
    ],
)
def test_a_bad_answer_is_named_and_can_be_mended(client, field, value, error):
    assert error in sign_up(client, **{field: value}).context["form"].errors[field][0]
    assert sign_up(client).status_code == 302


def test_a_double_click_makes_one_account_and_signs_in(client):
    sign_up(Client())
    sign_up(client)
    assert User.objects.count() == 1
    assert is_signed_in(client)


def test_signing_up_with_a_taken_address_does_not_open_that_account(client, visitor):
    response = sign_up(client, email=visitor.email, password1="another long password")
    assert response.status_code == 400
    assert not is_signed_in(client)
    visitor.refresh_from_db()
    assert visitor.check_password(PASSWORD)


def test_a_public_site_signs_in_by_the_mailed_link_and_returns(client, public):
    sign_up(client, display_name="Buy pills", next="/search/")
    assert not is_signed_in(client)
    assert mail.outbox == []  # It waits for a worker.
    assert client.post(link_in_last_mail()).url == "/search/"
    assert is_signed_in(client)
    assert "pills" not in mail.outbox[0].body


def test_a_public_site_answers_a_taken_and_a_new_address_alike(public, visitor):
    def experience(email):
        client = Client()
        sent = sign_up(client, email=email, password1="my own password")
        pages = [client.get(sent.url)] + [
            sign_in(client, email, "my own password") for _ in range(11)
        ]
        scrub = re.compile(rf'{email}|name="csrfmiddlewaretoken" value="\w+"')
        return [(page.status_code, scrub.sub("", page.text)) for page in pages]

    assert experience(visitor.email) == experience("new@example.com")
    run_jobs()
    assert [(message.to, "confirm-email" in message.body) for message in mail.outbox] == [
        ([visitor.email], False),
        (["new@example.com"], True),
    ]


def test_an_account_from_before_the_site_was_public_must_verify(client, colleges, settings):
    sign_up(client)
    settings.IS_PUBLIC = settings.HAS_MAIL_SERVER = True
    review = {"user": User.objects.get(), "entity": make_entity(colleges), "rating": 4}
    with pytest.raises(NotAllowed, match="Verify your email address"):
        save_review(**review)
    sign_in(Client(), "robin@example.com")
    client.post(link_in_last_mail())
    assert save_review(**review)[1]


def test_a_public_site_without_mail_is_closed_and_says_why(client, settings, capsys):
    settings.IS_PUBLIC = True
    page = sign_up(client).text
    assert "Sign-up is closed" in page
    assert "no contact address yet" in page
    assert not User.objects.exists()
    call_command("check")
    assert "Set EMAIL_URL" in capsys.readouterr().err


def test_createsuperuser_can_sign_in_on_a_public_site_without_mail(
    client, command, settings, monkeypatch
):
    settings.IS_PUBLIC = True
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    command("createsuperuser", "--noinput", "--email", "Boss@Example.com")
    sign_in(client, "boss@example.com")
    assert client.get("/admin/").status_code == 200
    assert User.objects.get().display_name == "Site owner"
