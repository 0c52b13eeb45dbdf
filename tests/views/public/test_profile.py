from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rankings.caching.results import forget_everything
from rankings.models import SiteProfile
from rankings.services.jobs.mail import queue_mail
from tests.factories import run_jobs

FORM = "/admin/rankings/siteprofile/1/change/"
FIELDS = {"name": "Campus Voices", "tagline": "Ask those who went.", "accent": "#ffee00"}


def picture(size):
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, "JPEG")
    return file.getvalue()


@pytest.fixture
def save(admin_client, django_capture_on_commit_callbacks):
    def save_(logo=None, **fields):
        if logo:
            fields["new_logo"] = SimpleUploadedFile("logo.png", logo)
        with django_capture_on_commit_callbacks(execute=True):
            return admin_client.post(FORM, FIELDS | fields)

    return save_


def test_a_contact_address_is_asked_for_and_then_shown(client, admin_client, save, visitor):
    client.force_login(visitor)
    assert "Set a contact address" in admin_client.get("/admin/").text
    assert "no contact address yet" in client.get("/staff/").text
    assert "mailto:" not in client.get("/privacy/").text
    assert "valid email address" in save(contact="the office").text
    save(contact="q&a@voices.example", about="Our own words.")

    link = '<a href="mailto:q%26a@voices.example">q&amp;a@voices.example</a>'
    assert "Set a contact address" not in admin_client.get("/admin/").text
    assert link in client.get("/").text.partition("<footer")[2]
    for address in ("/about/", "/guidelines/", "/privacy/", "/staff/"):
        assert f"You can reach us at {link}." in client.get(address).text


def test_mail_ends_with_the_contact_address(save, mailoutbox):
    save(contact="office@voices.example")
    queue_mail(to="a@example.com", subject="Hello", body="A notice.")
    run_jobs()
    assert mailoutbox[0].body == "A notice.\n\n-- \nCampus Voices\noffice@voices.example\n"


def test_staff_make_the_site_theirs(client, admin_client, save):
    assert "Reviewsite" in client.get("/").text
    assert admin_client.get("/admin/rankings/siteprofile/").url == FORM
    save(logo=picture((1000, 500)), about="## Us\n\n<script>x</script> [a](javascript:x)")

    home = client.get("/").text
    assert "<title>Ask those who went. · Campus Voices</title>" in home
    assert '<img src="/logo.png?v=' in home
    logo = Image.open(BytesIO(client.get("/logo.png").content))
    assert (logo.format, logo.size) == ("PNG", (128, 64))
    about = client.get("/about/").text
    assert "<h2>Us</h2>" in about
    assert "&lt;script&gt;x" in about
    assert 'href="javascript' not in about
    assert "We hide a review that" in client.get("/guidelines/").text
    theme = client.get("/theme.css").text
    assert "--accent-dark: #ffee00" in theme
    assert "--accent-light: #ffee00" not in theme  # Yellow cannot be read on white.


def test_the_logo_stays_until_it_is_removed(client, save):
    save(logo=picture((64, 64)))
    save(name="Renamed")
    assert client.get("/logo.png").status_code == 200
    save(remove_logo="on")
    assert "logo.png" not in client.get("/").text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"logo": b"<svg onload='x'/>"}, "not a whole PNG"),
        ({"logo": picture((300, 300))[:900]}, "not a whole PNG"),
        ({"logo": b"x" * 6_000_000}, "larger than 5 MB"),
        ({"accent": "red;}"}, "Give a colour such as"),
    ],
    ids=["svg", "cut short", "huge", "accent"],
)
def test_a_bad_value_is_refused_with_its_cause(save, fields, message):
    assert message in save(**fields).text
    assert not SiteProfile.objects.filter(name="Campus Voices").exists()


def test_the_banner_shows_only_in_the_demo(client, db, settings):
    assert "fictional" not in client.get("/").text
    settings.DEMO = True
    forget_everything()
    assert "fictional" in client.get("/").text
