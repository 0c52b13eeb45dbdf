"""Starting a process, waiting for what it should do, and ending it with its children."""

import os
import random
import signal
import socket
import subprocess
import time
from contextlib import suppress

PATIENCE = 120  # Seconds. A wait ends as soon as it can, so only a failure takes this long.

_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
_PORTS = range(20_000 + _WORKER, 32_000, _WORKERS)  # No two workers share one.
_given_ports = set()


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {PATIENCE} s for {what}."
        time.sleep(0.1)
    return result


def free_port():
    """One below those that the system hands to clients, so it stays free through a restart."""
    while True:
        port = random.SystemRandom().choice(_PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _given_ports:
                _given_ports.add(port)
                return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process:
    """A process group of our own, whose two outputs go to files beside `log`."""

    def __init__(self, arguments, *, log, **options):
        self.arguments, self.options = [str(argument) for argument in arguments], options
        self.logs = log.with_suffix(".out"), log.with_suffix(".err")
        self.start()

    def start(self):
        with self.logs[0].open("w") as out, self.logs[1].open("w") as err:
            self.popen = subprocess.Popen(
                self.arguments,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=True,
                **self.options,
            )

    @property
    def stdout(self):
        return self.logs[0].read_text()

    @property
    def output(self):
        return self.stdout + self.logs[1].read_text()

    @property
    def is_running(self):
        return self.popen.poll() is None

    def wait_until(self, condition, what):
        def holds():
            assert self.is_running, f"{self.arguments} ended before {what}:\n{self.output}"
            return condition()

        return wait_for(holds, what)

    def send(self, number):
        """Send it to the whole group, as a terminal does."""
        if self.popen.returncode is None:  # After that, its number may be another's.
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, number)

    def stop(self, number=signal.SIGKILL):
        self.send(number)
        return self.popen.wait(PATIENCE)
