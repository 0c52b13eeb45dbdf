from rankings.caching.stamps import editions_stamp
from rankings.models import Edition
from rankings.services.catalogue.categories import create_category
from rankings.services.publishing.editions import publish_years, withdraw_edition
from tests.factories import make_entity


def test_a_refresh_changes_the_stamp_though_a_later_one_committed_first(colleges):
    slow = colleges.editions.get()
    create_category("towns").editions.update(id=slow.pk + 10)
    before = editions_stamp()
    Edition.objects.filter(pk=slow.pk).update(id=slow.pk + 5)  # Its successor, with an early id.
    assert editions_stamp() != before


def test_a_withdrawal_changes_the_stamp_whatever_its_machines_clock_says(colleges, time_machine):
    make_entity(colleges, ratings=[5], year=2020)
    first, second = publish_years(category=colleges, years=[2020, 2021])
    time_machine.move_to("2026-03-01 12:00:05")
    withdraw_edition(edition=first, reason="A mistake.")
    before = editions_stamp("colleges")
    time_machine.move_to("2026-03-01 12:00:00")
    withdraw_edition(edition=second, reason="A mistake.")
    assert editions_stamp("colleges") != before
