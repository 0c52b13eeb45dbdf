"""Reviewers who keep coming while staff hold their category, and what everyone else meets."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count
from threading import Event

from tests.factories import make_user
from tests.processes.visitor import Visitor

WORDS = "What I took an hour to write"
REVIEWERS = 30  # More than the threads of `serve`, or of several gunicorn processes.


class Rush:
    def __init__(self, url, *, held, other):
        """`held` is an entity of the category that staff will hold, and `other` of another."""
        self.reviewers = [Visitor(url, make_user()) for _ in range(REVIEWERS)]
        self.forms = [each.review_form(held) for each in self.reviewers]
        self.answers = defaultdict(list)  # By who asked: each answer, and the seconds that it took.
        reader, member, writer = Visitor(url), Visitor(url, make_user()), Visitor(url, make_user())
        form, numbers = writer.review_form(other), count()
        del form[1]["shown"]
        self.others = {
            "health": partial(reader.get, "/healthz"),
            "ranking": partial(reader.get, f"/rankings/{other.category.slug}/live/"),
            "entity": partial(member.get, held.get_absolute_url()),
            "elsewhere": lambda: writer.send(form, rating=4, text=f"Edit {next(numbers)}"),
        }
        for ask in self.others.values():  # A process's first page of a kind is slow.
            for _ in range(4):
                ask()

    @contextmanager
    def going_on(self):
        is_over = Event()

        def repeat(who, ask, pause, delay=0.0):
            while not is_over.wait(delay):
                began, delay = time.monotonic(), pause
                self.answers[who].append((ask(), time.monotonic() - began))

        with ThreadPoolExecutor(REVIEWERS + len(self.others)) as pool:
            crowd = [pool.submit(repeat, who, ask, 0.2) for who, ask in self.others.items()]
            for n, (reviewer, form) in enumerate(zip(self.reviewers, self.forms, strict=True)):
                send = partial(reviewer.send, form, rating=2, text=WORDS)
                crowd.append(pool.submit(repeat, "waiting", send, 2, n / REVIEWERS))
            try:
                yield
            finally:
                is_over.set()
        for each in crowd:
            each.result()

    def statuses(self, who):
        return {answer.status_code for answer, _ in self.answers[who]}

    def times(self, who):
        """The slowest first."""
        return sorted((seconds for _, seconds in self.answers[who]), reverse=True)
