"""What Celery runs. Both tasks may be delivered late, twice or not at all."""

from rankings.long_actions.running import run_staff_job
from rankings.models import Job
from rankings.services.imports.uploads import run_import_job
from rankings.services.invitations.letters import run_letters_job
from rankings.services.jobs import sweep as sweeping
from rankings.services.jobs.mail import run_mail_job
from rankings.services.jobs.running import Handler, run_job
from rankings.services.publishing.editions import run_publication_job
from rankings.services.publishing.live import run_refresh_job
from rankings.services.representatives.daily_mail import run_digest_job
from reviewsite.celery import app
from reviewsite.waiting.writes import unlimited_waits

HANDLERS: dict[str, Handler] = {
    Job.Kind.REFRESH: run_refresh_job,
    Job.Kind.YEARLY: run_publication_job,
    Job.Kind.PUBLISH: run_publication_job,
    Job.Kind.IMPORT: run_import_job,
    Job.Kind.MAIL: run_mail_job,
    Job.Kind.LETTERS: run_letters_job,
    Job.Kind.DIGEST: run_digest_job,
    Job.Kind.STAFF: run_staff_job,
}


@app.task
def run(job_id: int) -> None:
    with unlimited_waits():
        run_job(job_id, HANDLERS)


@app.task
def sweep() -> None:
    with unlimited_waits():
        sweeping.sweep()
