import pytest

from rankings.queries.publishing.editions import editions_by_category, editions_of
from rankings.services.catalogue.categories import create_category
from rankings.services.publishing.editions import publish_year, publish_years, withdraw_edition
from rankings.services.publishing.live import refresh_live
from tests.factories import make_entity


@pytest.fixture
def editions(colleges):
    """2020 was corrected, 2021 withdrawn and published again, and 2022 withdrawn."""
    make_entity(colleges, ratings=[5])
    _, *later = publish_years(category=colleges, years=[2020, 2021, 2022])
    publish_year(category=colleges, year=2020, correction="A late review.")
    for edition in later:
        withdraw_edition(edition=edition, reason="Too soon.")
    publish_year(category=colleges, year=2021)
    refresh_live(colleges)
    return editions_of(colleges)


def test_only_the_live_ranking_and_each_years_published_revision_are_in_force(editions):
    names = ["Colleges live", "Colleges 2021, revision 2", "Colleges 2020, revision 2"]
    assert [str(each) for each in editions.in_force] == names
    assert (editions.live.status, editions.live.reviews, editions.latest.year) == ("live", 1, 2021)


def test_a_year_is_its_revision_in_force_and_any_revision_is_found_by_number(editions):
    assert [editions.find(year).revision for year in (2020, 2021)] == [2, 2]
    statuses = [editions.find(year, 1).status for year in (2020, 2021, 2022)]
    assert statuses == ["corrected", "withdrawn", "withdrawn"]
    this_year = editions.live.year
    for miss in [(2019,), (2022,), (2020, 0), (2020, 3), (this_year,), (this_year, 0)]:
        assert editions.find(*miss) is None


def test_a_year_is_withdrawn_until_it_is_published_again(editions):
    assert [year for year in range(2019, 2024) if editions.withdrawn(year)] == [2022]


def test_categories_come_by_name_each_with_its_own_editions(editions):
    create_category("bakeries")
    found = [(str(each.category), len(each.in_force)) for each in editions_by_category()]
    assert found == [("Bakeries", 1), ("Colleges", 3)]
