import re

import pytest

from rankings.models import RankedList, StaffAction
from rankings.queries.publishing.editions import editions_of
from rankings.services.publishing.editions import publish_years
from reviewsite.accounts.roles import EDITOR
from tests.clock import current_year
from tests.factories import add_reviews
from tests.lists import make_list, worked_list

LISTS = "/admin/rankings/rankedlist/"


@pytest.fixture
def editor(client_of):
    return client_of(EDITOR)


@pytest.fixture
def value(colleges):
    return worked_list(colleges, year=2019)


def years(series):
    return [(each.year, each.revision) for each in reversed(editions_of(series).published)]


def test_an_editor_gets_from_the_first_page_to_a_lists_published_years(editor, colleges, value):
    def follow(page, label):
        return editor.get(re.search(rf'href="([^"]+)">{label}<', page.text)[1])

    assert editor.get(f"{LISTS}add/?category={colleges.pk}").url == "/staff/lists/colleges/new/"
    form = follow(follow(editor.get("/admin/"), "Best value"), "Publish past years")
    ticked = re.findall(r'name="years" value="(\d+)"[^>]* checked', form.text)
    assert ticked == [str(year) for year in range(2019, 2025)]  # Then its values are too old.
    address = form.request["PATH_INFO"]
    assert "Tick at least one year." in editor.post(address, {"post": "yes"}).text
    done = editor.post(address, {"post": "yes", "years": [2019, 2024]}, follow=True).text
    assert "Published Colleges: Best value 2019, 2024." in done
    assert (years(value), years(colleges)) == ([(2019, 1), (2024, 1)], [])


def test_a_category_publishes_its_lists_too_and_each_is_mended_alone(act, editor, colleges, value):
    add_reviews(colleges.entities.get(name="A"), [5])
    act("publish", [colleges], client=editor, years=[2020], **{f"list_{value.pk}": [2019, 2020]})
    act("correct", [editions_of(value).find(2020)], client=editor, reason="A price was wrong.")
    act("withdraw", [editions_of(value).find(2019)], client=editor, reason="Too early.")
    assert (years(colleges), years(value)) == ([(2020, 1)], [(2020, 2)])

    def listed(query):
        page = editor.get(f"/admin/rankings/edition/?status__exact=published&{query}").text
        return re.findall(r'field-edition"><a [^>]+>(.*?)<', page)

    assert listed("ranked_list__isnull=True") == ["Colleges 2020"]
    assert listed(f"ranked_list__id__exact={value.pk}") == ["Colleges: Best value 2020, revision 2"]


def test_a_published_list_can_be_renamed_but_not_moved_or_deleted(act, editor, colleges, value):
    [edition] = publish_years(category=colleges, ranked_list=value, years=[2019])
    typed = {"name": "Bargains", "slug": "cheap", "description": "For less.", "position": 7}
    editor.post(f"{LISTS}{value.pk}/change/", typed)
    assert RankedList.objects.values(*typed).get() == {**typed, "slug": "value"}
    assert "Withdraw them first" in act("delete_selected", [value], client=editor).text
    act("withdraw", [edition], client=editor, reason="A trial.")
    act("delete_selected", [value], client=editor)
    assert not RankedList.objects.exists()
    assert StaffAction.objects.filter(action__in=["Changed a list", "Deleted a list"]).count() == 2


def test_only_a_scheduled_recipe_can_be_cancelled(act, editor, colleges, value):
    make_list(colleges, {"reviews": 100}, "value", from_year=current_year() + 1)
    present, coming = value.recipes.order_by("pk")
    assert "not a scheduled change" in act("cancel", [present], client=editor, reason="No.").text
    act("cancel", [coming], client=editor, reason="Too few reviews.")
    page = editor.get(f"/admin/rankings/recipe/{coming.pk}/change/").text
    assert "Cancelled" in page
    assert "Too few reviews." in page
