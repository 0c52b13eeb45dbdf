from datetime import UTC, datetime

import pytest

from rankings.services.jobs.sweep import sweep
from tests.factories import run_jobs


@pytest.fixture
def tick(time_machine):
    """Move the clock, and let the scheduler and a worker do their rounds."""

    def tick_(*moment):
        time_machine.move_to(datetime(*moment, tzinfo=UTC))
        sweep()
        run_jobs()

    return tick_
