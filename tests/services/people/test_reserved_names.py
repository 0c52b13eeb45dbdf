import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from rankings.models.profile import SiteProfile
from rankings.services.people.reserved_names import is_reserved
from reviewsite.accounts.models import User
from tests.factories import make_user
from tests.views.accounts.steps import is_signed_in, sign_in, sign_up

RESERVED = [
    *("Moderator", "ANONYMOUS", "Moderators", "Mod_erator", "moderator42", "M0derator99", "Adm1n"),
    *("rnoderator", "AdmIn", "Admln", "@dmin", "@admin", "$taff", "Módérätor", "Mode\u200brator"),
    *(
        "Аnоnуmоus",
        "ΑDΜΙΝ",
        "Ｍｏｄｅｒａｔｏｒ",
        "𝐀𝐝𝐦𝐢𝐧",
        "ᴀᴅᴍɪɴ",
        "Модератор",
        "ѕtаff",
        "Ѕuрроrt",
    ),
    *("Jane (Moderator)", "AdminJane", "siteadmin", "Anonymous student", "Anon", "The Mods"),
    *("Site owner", "Ranking editor", "Support Team", "staff 2", "[deleted]", "modsupport"),
    *("Campus Voice", "campusvoice", "The CampusVoice team", "Campus Voice official"),
]
HONEST = [
    *("Padmini", "Badminton fan", "Stafford", "Anna Staff", "Modesto", "Modi", "Amod", "Ahmad Min"),
    *("Shannon", "Manon", "Anon Srisuk", "Dog owner", "Thea", "Moderately happy", "Teamer", "Head"),
    *("Reviewer 2", "Campus cat", "Voice", "Мария", "Γιώργος", "李明", "محمد", "José Ñ.", "2024"),
]


def test_names_that_pass_for_the_site_are_reserved():
    assert [name for name in RESERVED if not is_reserved(name, site_name="Campus Voice")] == []


@pytest.mark.parametrize("site_name", ["Campus Voice", "José", "…", "(.*)"])
def test_names_that_only_hold_such_letters_are_not(site_name):
    assert [name for name in HONEST if is_reserved(name, site_name=site_name)] == []


@given(st.sampled_from(["moderator", "anonymous", "staff"]), st.data())
def test_case_and_spacing_make_no_difference(word, data):
    cases, gaps = [str.upper, str.lower], ["", " ", "  ", ".", "-", "_", "\u200d", "\xa0"]
    name = "".join(
        data.draw(st.sampled_from(cases))(letter) + data.draw(st.sampled_from(gaps))
        for letter in word
    )
    assert is_reserved(name, site_name="Campus Voice")


@pytest.mark.parametrize("name", ["Moderator", "Anonymous", "Campus Voice"])
def test_nobody_can_sign_up_with_one_or_change_to_it(client, visitor, name):
    SiteProfile.objects.update_or_create(defaults={"name": "Campus Voice"})
    assert "Choose another" in sign_up(Client(), display_name=name).text
    client.force_login(visitor)
    assert "Choose another" in client.post(reverse("account-home"), {"display_name": name}).text
    assert not User.objects.filter(display_name=name).exists()


def test_an_account_that_has_one_works_and_keeps_it(client, admin_client):
    user = make_user(name="Moderator")
    sign_in(client, user.email)
    assert is_signed_in(client)
    assert client.post(reverse("account-home"), {"display_name": "Moderator"}).status_code == 302
    page = reverse("admin:accounts_user_change", args=[user.pk])
    edited = admin_client.post(page, {"email": "new@example.com", "display_name": "Moderator"})
    assert edited.status_code == 302
