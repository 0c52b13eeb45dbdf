"""Whatever people and moderators do, in whatever order, the numbers stay right."""

import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db.models import Count, F
from django.utils import timezone

from rankings.models import Entity, Report, Review, Standing, Suggestion, Suspension
from rankings.models.moderation import Reason
from rankings.queries.moderation.queue import burst_reviews, bursts, reviews_to_judge
from rankings.services.catalogue import suggestions
from rankings.services.catalogue.entities import set_closed_since, set_locked
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation import decisions as moderation
from rankings.services.moderation import suspensions
from rankings.services.moderation.reports import report_review
from rankings.services.people import accounts
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.deletion import remove_reviews
from rankings.services.reviews.votes import set_vote
from rankings.services.reviews.writing import delete_own_review, save_review
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal
from tests.factories import make_entity, make_user


class Site:
    """Each action picks its people and things, and returns something true if it did anything."""

    def __init__(self, seed, category, moderator):
        self.random, self.category, self.by = random.Random(seed), category, moderator

    def pick(self, rows):
        if not (rows := list(rows.order_by("pk"))):
            raise Refusal("There is none.")
        return self.random.choice(rows)

    def some(self, rows):
        return rows.model.objects.filter(pk__in=[self.pick(rows).pk for _ in range(2)])

    def person(self, **conditions):
        return self.pick(User.objects.filter(is_staff=False, **conditions))

    def why(self):
        return {"reason": self.random.choice(Reason.values), "by": self.by}

    def write(self, user=None, entity=None):
        return save_review(
            user=user or self.person(),
            entity=entity or self.pick(Entity.objects),
            rating=self.random.randint(1, 5),
        )

    def edit(self):
        review = self.pick(Review.objects.exclude(user=None))
        return self.write(review.user, review.entity)

    def delete_and_maybe_repost(self):
        review = self.pick(Review.objects.exclude(user=None))
        delete_own_review(user=review.user, entity=review.entity)
        if self.random.random() < 0.5:
            again = self.write(review.user, review.entity)[0]
            assert review.status == "visible" or again.status == "held"
        return True

    def burst(self):
        entity = self.pick(Entity.objects.listed())
        return [self.write(make_user(date_joined=timezone.now()), entity) for _ in range(11)]

    def vote(self):
        review = self.pick(Review.objects.visible())
        return set_vote(user=self.person(), review=review, helpful=True)

    def report(self):
        return report_review(user=self.person(), review=self.pick(Review.objects), reason="fake")

    def dismiss(self):
        return moderation.dismiss_reports(reviews=self.some(reviews_to_judge()), by=self.by)

    def hide(self):
        return moderation.hide_reviews(reviews=self.some(Review.objects), **self.why())

    def restore(self):
        unseen = Review.objects.exclude(status="visible")
        return moderation.restore_reviews(reviews=self.some(unseen), by=self.by)

    def release_burst(self):
        entity = self.pick(Review.objects.filter(status="held")).entity_id
        return moderation.restore_reviews(reviews=burst_reviews(entity), by=self.by)

    def remove(self):
        return remove_reviews(reviews=self.some(Review.objects), **self.why())

    def suspend(self):
        return suspensions.suspend_authors(reviews=self.some(Review.objects), **self.why())

    def reinstate(self):
        return suspensions.reinstate_account(user=self.person(is_active=False), by=self.by)

    def lift(self):
        return suspensions.lift_suspensions(suspensions=self.some(Suspension.objects), by=self.by)

    def leave(self):
        accounts.delete_account(user=self.person())
        return True

    def lock(self):
        set_locked(entities=Entity.objects.all(), locked=False, by=self.by)
        return set_locked(entities=self.some(Entity.objects), locked=True, by=self.by)

    def close(self):
        year = self.random.choice([None, 2025, 2026])
        return set_closed_since(entities=self.some(Entity.objects), year=year, by=self.by)

    def merge(self):
        keep, duplicate = self.pick(Entity.objects.listed()), self.pick(Entity.objects.listed())
        merge_entities(keep=keep, duplicates=[duplicate], by=self.by)
        return True

    def suggest(self):
        name = f"Place {self.random.random()}"
        suggestions.suggest_entity(user=self.person(), category=self.category, name=name)
        return suggestions.accept_suggestions(suggestions=Suggestion.objects.all(), by=self.by)


ROUND = [Site.write] * 5 + [Site.edit, Site.delete_and_maybe_repost, Site.report] * 2
ROUND += [Site.burst, Site.vote, Site.dismiss, Site.hide, Site.restore, Site.release_burst]
ROUND += [Site.remove, Site.suspend, Site.suspend, Site.reinstate, Site.lift, Site.leave]
ROUND += [Site.lock, Site.close, Site.merge, Site.suggest]


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 4))])
def test_any_sequence_leaves_verify_clean(seed, colleges, admin_user, command, time_machine):
    time_machine.move_to("2025-12-29")
    for _ in range(6):
        make_entity(colleges, ratings=[2, 4])
        make_user()
    site, done, published = Site(seed, colleges, admin_user), Counter(), None
    frozen = Standing.objects.filter(edition__revision=1).order_by("position").values()

    for _ in range(6):
        for action in site.random.sample(ROUND, len(ROUND)):
            with suppress(Refusal):
                done[action] += bool(action(site))
        time_machine.shift(timedelta(days=1))
        if timezone.now().year == 2026 and not published:
            publish_year(category=colleges, year=2025)
            published = list(frozen.all())
        refresh_live(colleges)
        command("verify")

        locked = set(Suspension.objects.values_list("user", flat=True))
        assert set(User.objects.filter(is_active=False).values_list("pk", flat=True)) == locked
        hidden_with_account = Review.objects.filter(screening__with_account=True)
        assert not hidden_with_account.exclude(status="hidden", user__in=locked)
        assert not Review.objects.filter(entity__merged_into__isnull=False)
        assert not Review.objects.alias(cast=Count("votes")).exclude(helpful_votes=F("cast"))
        assert not Report.objects.open().filter(review__status="hidden")
        queued = reviews_to_judge().filter(screening__hold="resubmitted").count()
        queued += sum(burst["count"] for burst in bursts())
        assert Review.objects.filter(status="held").count() == queued

    assert list(frozen.all()) == published != []
    assert [action.__name__ for action in ROUND if not done[action]] == []
