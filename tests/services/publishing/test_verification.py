from rankings.models import StaffAction, Tally
from rankings.services.publishing.verification import repair_tallies
from tests.factories import make_entity


def test_a_repair_is_logged_only_if_it_changed_something(colleges):
    make_entity(colleges, ratings=[5])
    Tally.objects.update(stars_5=9)
    assert [repair_tallies(colleges), repair_tallies(colleges)] == [1, 0]
    assert str(StaffAction.objects.get()) == "Rebuilt wrong tallies: Colleges: 1"
