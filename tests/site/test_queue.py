import sqlite3
from contextlib import closing
from queue import Empty

import pytest
from kombu import Connection
from sqlalchemy import text

TRANSPORT = "reviewsite.embedded.queue:Transport"


def test_the_queue_file_forgets_a_message_once_it_is_delivered(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "50% odd?"
    settings.DATA_DIR.mkdir()
    with Connection(f"sqlite:///{tmp_path.name}", transport=TRANSPORT) as broker:
        queue = broker.SimpleQueue("quick", no_ack=True)
        for number in range(3):
            queue.put(number)
        assert [queue.get_nowait().payload for _ in range(2)] == [0, 1]

    with closing(sqlite3.connect(settings.DATA_DIR / "queue.sqlite3")) as file:
        assert file.execute("SELECT COUNT(*) FROM kombu_message").fetchone() == (1,)


def test_a_message_waits_while_the_queue_file_cannot_be_written(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with Connection(f"sqlite:///{tmp_path.name}", transport=TRANSPORT) as broker:
        queue = broker.SimpleQueue("quick", no_ack=True)
        queue.put("a job")
        queue.channel.session.execute(text("PRAGMA query_only = ON"))
        with pytest.raises(Empty):
            queue.get_nowait()
        queue.channel.session.execute(text("PRAGMA query_only = OFF"))
        assert queue.get_nowait().payload == "a job"
