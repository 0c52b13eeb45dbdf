import sqlite3
from contextlib import closing

from kombu import Connection


def test_the_queue_file_forgets_a_message_once_it_is_delivered(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "50% odd?"
    settings.DATA_DIR.mkdir()
    transport = "reviewsite.embedded.queue:Transport"
    with Connection(f"sqlite:///{tmp_path.name}", transport=transport) as broker:
        queue = broker.SimpleQueue("quick", no_ack=True)
        for number in range(3):
            queue.put(number)
        assert [queue.get_nowait().payload for _ in range(2)] == [0, 1]

    with closing(sqlite3.connect(settings.DATA_DIR / "queue.sqlite3")) as file:
        assert file.execute("SELECT COUNT(*) FROM kombu_message").fetchone() == (1,)
