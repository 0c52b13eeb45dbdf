"""The hurried settings, on a clock that is CLOCK_SHIFT seconds ahead in every process."""

import os
import time

import time_machine

from tests.processes.hurried import *  # noqa: F403

time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT"])).start()
