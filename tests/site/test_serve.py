import re
import signal
import socket
import sys
from urllib.parse import urlsplit

import requests

from tests.processes.running import is_listening

_START_WORKERS = """
import django
from unittest.mock import patch
from celery._state import _get_active_apps
from reviewsite.embedded.workers import start_workers

def report(thread):
    print([app.finalized and "rankings.tasks.sweep" in app.tasks for app in _get_active_apps()])

django.setup()
with patch("threading.Thread.start", report):
    start_workers()
"""


def test_a_new_site_serves_sweeps_prints_the_owners_link_and_stops_on_ctrl_c(new_site):
    site = new_site()
    server = site.serve()
    health = lambda: requests.get(f"{server.url}/healthz").json()  # noqa: E731
    server.wait_until(lambda: health()["jobs"] == "ok", "the scheduler and a worker to sweep")
    [link] = re.findall(rf"{server.url}/setup/\S+", server.stdout)
    assert "Make your account" in requests.get(link).text
    assert requests.get(server.url, headers={"Host": "other.example"}).status_code == 400
    for odd in ["charset=rot13", "a*=bogus''%41"]:
        headers = {"Content-Type": f"application/json; {odd}"}
        assert requests.get(f"{server.url}/search/?q=%C3%A9", headers=headers).status_code == 200

    assert server.stop(signal.SIGINT) == 0
    assert not is_listening(urlsplit(server.url).port)
    assert "Traceback" not in server.output
    assert [path.name for path in site.folder.iterdir() if not path.suffix] == ["data"]


def test_asking_for_help_leaves_no_data_folder(new_site):
    site = new_site()
    assert "--demo" in site.command("serve", "--help")
    assert not site.data.exists()


def test_a_taken_port_gets_a_plain_message(new_site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = new_site().run("reviewsite", "serve", "--port", port)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert f"Port {port} is taken" in line


def test_celery_is_set_up_before_any_thread_can_race_to_do_it(new_site):
    result = new_site().run(sys.executable, "-c", _START_WORKERS)
    assert result.stdout.splitlines() == ["[True, True, True]"] * 3, result.stderr
