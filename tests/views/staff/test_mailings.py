import re
from datetime import timedelta
from html import unescape

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from rankings.models import Drive, Entity, Letter, Review, StaffAction
from rankings.services.invitations.drives import hide_drive
from tests.factories import (
    PASSWORD,
    add_reviews,
    make_entity,
    make_representative,
    make_user,
    run_jobs,
)
from tests.letters import CLASS, everything_stored, invite, token_in, work
from tests.roles import make_editor
from tests.services.moderating import write
from tests.views.accounts.steps import link_in_last_mail, sign_up


@pytest.fixture
def elm(colleges, settings):
    settings.SITE_URL, settings.HAS_MAIL_SERVER = "http://testserver", True
    return make_entity(colleges, "Elm")


@pytest.fixture
def editor(client, db):
    client.force_login(user := make_editor())
    return user


@pytest.fixture
def post(client, editor, elm):
    def send(days=20, **typed):
        form = {
            "step": "read",
            "purpose": "Year 9",
            "addresses": "\n".join(CLASS),
            "last_day": timezone.localdate() + timedelta(days=days),
        }
        return client.post(f"/staff/mailings/new/{elm.pk}/", form | typed)

    return send


def hidden_in(html):
    found = re.findall(r'type="hidden"[^>]* name="(\w+)" value="(.*?)"', html, re.DOTALL)
    return {name: unescape(value) for name, value in found}


def test_upload_choose_preview_and_a_double_click(post, editor):
    rows = [f"Pupil;{address};tutor@school.example" for address in [*CLASS, "typo@school"]]
    file = SimpleUploadedFile("class.csv", "\n".join(["Name;Email;Tutor", *rows]).encode())
    choices = post(file=file, addresses="", message="Be <frank>").text.split('class="card stack"')
    preview = post(**hidden_in(choices[1]), step="preview").text
    assert 'Line 22: "typo@school" is not an email address.' in unescape(preview)
    assert "Be &lt;frank&gt;" in preview
    assert "school.example" not in everything_stored()
    assert CLASS[0] in post(**hidden_in(preview), step="change").text

    for _double_click in range(2):
        assert post(**hidden_in(preview), step="send").url == "/staff/mailings/"
    work()
    assert sorted(each.to[0] for each in mail.outbox) == sorted(CLASS)
    assert "Be <frank>" in mail.outbox[0].body
    line = StaffAction.objects.get(actor=editor)
    assert (line.action, line.reason) == ("Sent personal invitations to 20 addresses", "Year 9")


def test_the_preview_counts_addresses_that_may_not_join(post, settings):
    settings.EMAIL_DOMAINS = ["uni.example"]
    typed = "\n".join([*CLASS, "jo@maths.uni.example"])
    assert "20 of these addresses are elsewhere" in post(addresses=typed).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"addresses": " ".join(f"me+{n}@x.org" for n in range(30))}, "This one has 1."),
        ({"addresses": " ".join(CLASS[1:])}, "at least 20"),
        ({"addresses": " ".join(f"{n}@x.org" for n in range(10_001))}, "limit is 10,000"),
        ({"addresses": "Ann\nBo", "step": "read"}, "holds no email address"),
        ({"days": 1}, "from 2 to 90 days"),
        ({"days": 91}, "from 2 to 90 days"),
    ],
)
def test_a_list_that_will_not_do_says_why(post, typed, cause):
    page = post(**{"step": "send", "code": "x" * 16} | typed)
    assert (page.status_code, cause in page.text, Drive.objects.count()) == (400, True, 0)


def test_what_stands_in_the_way_is_named(post, settings):
    def refusal():
        page = post(step="send", code="x" * 16)
        assert not Letter.objects.exists()
        return page.text

    settings.RATE_LIMITS = settings.RATE_LIMITS | {"MAILING": (0, 3600)}
    assert "a lot of lists" in refusal()
    settings.SITE_URL = ""
    assert "REVIEWSITE_URL" in refusal()
    settings.HAS_MAIL_SERVER = False
    assert "EMAIL_URL" in refusal()
    Entity.objects.update(locked=True)
    assert "not taking reviews" in refusal()


def test_a_representative_cannot_send_them_even_as_the_sites_owner(client, post, admin_user, elm):
    make_representative(elm, admin_user)
    client.force_login(admin_user)
    page = post(step="send", code="x" * 16)
    assert (page.status_code, Drive.objects.count()) == (403, 0)
    assert "You have claimed Elm" in page.text


@pytest.mark.parametrize("how", ["ended", "hidden", "deleted"])
def test_the_addresses_go_at_once_with_their_drive(client, editor, admin_user, elm, how):
    drive = invite(elm)
    if how == "ended":
        client.post(f"/staff/mailings/{drive.pk}/end/")
    elif how == "hidden":
        add_reviews(elm, [5] * 5, drive=drive)
        hide_drive(drive=drive, reason="spam", by=admin_user)
    else:
        client.force_login(admin_user)
        client.post(f"/admin/rankings/entity/{elm.pk}/delete/", {"post": "yes"})
    assert "school.example" not in everything_stored()
    work()
    assert not [each for each in mail.outbox if each.to[0] in CLASS]


def test_the_sender_sees_nothing_change_before_the_fifth_review(client, editor, elm):
    def table():
        return re.search(r"<tbody>.*</tbody>", client.get("/staff/mailings/").text, re.DOTALL)[0]

    invite(elm)
    work()
    before = table()
    for letter in mail.outbox[:4]:
        write(make_user(), elm, invitation=token_in(letter.body))
    Client().post(mail.outbox[9].extra_headers["List-Unsubscribe"].strip("<>"))
    assert table() == before
    assert write(make_user(), elm, invitation=token_in(mail.outbox[4].body)).label == "verified"
    assert '<td class="num">5</td>' in table()


def test_a_link_survives_verification_elsewhere_and_its_token_rests_nowhere(client, elm, settings):
    drive = invite(elm)
    run_jobs()
    token = token_in(mail.outbox[0].body)
    settings.IS_PUBLIC = True
    client.get(f"/invited/{token}/")
    client.post(form := f"/reviews/write/{elm.pk}/", {"rating": 4, "invitation": token})
    sign_up(client)
    assert token not in everything_stored()

    phone = Client()
    action = re.search(r'action="(/accounts/confirm.*?)"', phone.get(link_in_last_mail()).text)[1]
    chosen = {"display_name": "Robin", "password1": PASSWORD, "password2": PASSWORD}
    page = phone.post(action, chosen, follow=True)
    phone.post(form, hidden_in(page.text) | {"rating": 4})
    assert Review.objects.get().drive == drive
    assert token not in everything_stored()
