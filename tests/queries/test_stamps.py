from rankings.models import Edition, Lineup
from rankings.queries.stamps import names_stamp, outline_stamp, site_stamp
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.entities import save_entity
from rankings.services.publishing.editions import publish_years, withdraw_edition
from rankings.services.publishing.live import refresh_live
from tests.factories import add_reviews, make_entity


def test_a_refresh_changes_the_stamp_though_a_later_one_committed_first(colleges):
    slow = colleges.editions.get()
    towns = create_category("towns")
    Lineup.objects.all().delete()  # They point at the ids that are about to change.
    towns.editions.update(id=slow.pk + 10)
    before = site_stamp()
    Edition.objects.filter(pk=slow.pk).update(id=slow.pk + 5)  # Its successor, with an early id.
    assert site_stamp() != before


def test_a_withdrawal_changes_the_stamp_whatever_its_machines_clock_says(colleges, time_machine):
    make_entity(colleges, ratings=[5], year=2020)
    first, second = publish_years(category=colleges, years=[2020, 2021])
    time_machine.move_to("2026-03-01 12:00:05")
    withdraw_edition(edition=first, reason="A mistake.")
    before = outline_stamp("colleges")
    time_machine.move_to("2026-03-01 12:00:00")
    withdraw_edition(edition=second, reason="A mistake.")
    assert outline_stamp("colleges") != before


def test_a_stamp_follows_its_own_category_alone(colleges):
    elm, ayr = make_entity(colleges), make_entity(create_category("towns"))

    def stamps():
        return [outline_stamp("colleges"), site_stamp(), names_stamp()]

    def changed_by(change, *arguments):
        before = stamps()
        change(*arguments)
        return [old != new for old, new in zip(before, stamps(), strict=True)]

    assert changed_by(add_reviews, ayr, [5]) == [False, False, False]
    assert changed_by(add_reviews, elm, [5]) == [False, False, False]
    assert changed_by(refresh_live, colleges) == [True, True, False]
    assert changed_by(save_entity, ayr) == [False, True, True]
    assert changed_by(save_entity, elm) == [True, True, True]
