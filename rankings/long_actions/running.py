"""Starting a long action, running its job, and telling its person how it went.

The job belongs to no category, since it may delete one. Other staff can read a job's result, so
what was asked and what came of it are both in its arguments, which no list of jobs shows.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from rankings.long_actions import catalogue, moderation, year_start
from rankings.long_actions.base import LongAction
from rankings.models import Job
from rankings.models.job import JobQuerySet
from rankings.services.bulk import bulk_writing
from rankings.services.jobs.progress import Step, progress_of
from rankings.services.jobs.running import enqueue
from rankings.services.locks import hold_lock
from rankings.services.moderation.notices import long_transaction
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed, Refusal

# Jobs that are waiting know their action by its name here.
ACTIONS: dict[str, type[LongAction]] = {
    action.__name__: action
    for action in (
        catalogue.DeleteCategories,
        catalogue.DeleteEntities,
        catalogue.DeleteFacts,
        catalogue.DeleteLists,
        catalogue.MergeEntities,
        moderation.DeleteAccounts,
        moderation.DeleteReviews,
        moderation.HideReviews,
        moderation.LiftSuspensions,
        moderation.ReinstateAccounts,
        moderation.RestoreReviews,
        moderation.SuspendAccounts,
        moderation.SuspendAuthors,
        moderation.SuspendRepliers,
        year_start.ChangeYearStart,
    )
}
_NAMES = {action: name for name, action in ACTIONS.items()}
_MOST_LISTED = 10


def start(action: LongAction, *, back: str) -> str | Job:
    """Do a small one and say what was done, or hand a large one to a worker.

    `back` is the address to offer afterwards. Call it outside a transaction: on SQLite that would
    make a second click wait for the whole job of the first.
    """
    name = _NAMES[type(action)]
    action.check()
    if not action.is_large():
        with long_transaction():
            return _perform(action)
    asked = {"action": name, "ids": action.ids, "answers": action.answers}
    with hold_lock(f"asking-{action.by.pk}"):
        for job in _jobs_of(action.by).unfinished():
            if job.arguments.get("asked") == asked:
                return job
        return enqueue(
            Job.Kind.STAFF, asked=asked, by=action.by.pk, title=action.title(), back=back
        )


def run_staff_job(job: Job) -> str:
    if asked := job.arguments.get("asked"):  # Or a worker did it, and died before it could say so.
        try:
            with bulk_writing(), long_transaction():
                _keep_outcome(job, done=_perform(_action_of(job, asked)))
        except Refusal as refusal:  # No fault of the site's, so no failure of the job.
            _keep_outcome(job, refused=str(refusal))
    return "Ended. Whoever asked for it sees the outcome under “Your long actions”."


def _action_of(job: Job, asked: dict[str, Any]) -> LongAction:
    if (by := User.objects.filter(pk=job.arguments["by"]).first()) is None:
        raise NotAllowed("Whoever asked for this has no account any more.")
    return ACTIONS[asked["action"]](by=by, ids=asked["ids"], **asked["answers"])


def _perform(action: LongAction) -> str:
    if not action.is_allowed():
        raise NotAllowed("You no longer have permission to do this.")
    return action.perform()


def _keep_outcome(job: Job, **outcome: str) -> None:
    about = {name: value for name, value in job.arguments.items() if name != "asked"}
    Job.objects.filter(pk=job.pk).update(arguments=about | outcome)


@dataclass(frozen=True)
class Watched:
    """A job as its person sees it. An error's own words could name an account, so it has none."""

    title: str
    back: str
    asked_at: datetime
    done: str
    refused: str
    step: Step | None  # Until it has ended.
    will_be_repeated: bool


def watched_by(user: User) -> list[Watched]:
    """Their latest, the newest first."""
    return [_watched(job) for job in _jobs_of(user).order_by("-pk")[:_MOST_LISTED]]


def _watched(job: Job) -> Watched:
    kept = job.arguments
    is_open = "asked" in kept and job.state != Job.State.FAILED
    broke_off = "The work broke off every time." if "asked" in kept and not is_open else ""
    return Watched(
        title=kept["title"],
        back=kept["back"],
        asked_at=job.queued_at,
        done=kept.get("done", ""),
        refused=kept.get("refused", broke_off),
        step=progress_of(job) if is_open else None,
        will_be_repeated=is_open and job.state == Job.State.QUEUED and bool(job.error),
    )


def _jobs_of(user: User) -> JobQuerySet:
    return Job.objects.filter(kind=Job.Kind.STAFF, arguments__by=user.pk)
