from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from reviewsite.embedded import turns
from tests.processes.running import PATIENCE


@pytest.fixture
def ask(monkeypatch):
    """Sends a request while a slow page is being made, which `ask.finish` ends."""
    monkeypatch.setattr(turns, "LONGEST_WAIT", PATIENCE)
    begun, finish = Event(), Event()

    def application(environ, start):
        if environ.get("is_slow"):
            begun.set()
            finish.wait(PATIENCE)
            raise RuntimeError("It passes on its turn even so.")
        return ["after" if finish.is_set() else "beside"]

    site = turns.InTurns(application)
    with ThreadPoolExecutor(2) as pool:

        def ask(method, **environ):
            return pool.submit(site, {"REQUEST_METHOD": method, **environ}, None)

        ask("GET", is_slow=True)
        begun.wait(PATIENCE)
        ask.finish = finish.set
        yield ask
        finish.set()


def test_a_page_is_made_after_the_one_before_it(ask):
    page = ask("GET")
    with pytest.raises(TimeoutError):
        page.result(0.05)
    ask.finish()
    assert page.result(PATIENCE / 2) == ["after"]


def test_a_slow_page_holds_up_the_next_for_a_moment_only(ask, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0.01)
    assert [ask("GET").result() for _ in range(3)] == [["beside"]] * 3


def test_a_writer_takes_no_turn(ask):
    assert ask("POST").result(PATIENCE / 2) == ["beside"]
