"""Celery's queue without Redis: Kombu's SQLAlchemy transport, on a SQLite file of its own."""

import logging
import sqlite3
from contextlib import closing
from queue import Empty
from threading import Lock
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import OperationalError

logger = logging.getLogger(__name__)

_defining_tables = Lock()


class Channel(sqlalchemy.Channel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # The first channel defines Kombu's tables, and another thread could use them half made.
        with _defining_tables:
            super().__init__(*args, **kwargs)

    def _engine_from_config(self) -> Engine:
        # The path is not put in the broker's address, where a ? or % in it would be misread.
        path = settings.DATA_DIR / "queue.sqlite3"
        engine = create_engine(URL.create("sqlite", database=str(path)), max_overflow=-1)
        event.listen(engine, "connect", _spare_the_disk)
        return engine

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        with closing(self.session):
            try:
                message = super()._get(queue)
                # Kombu only marks a message as delivered, so the file would grow for ever.
                self.session.query(self.message_cls).filter_by(visible=False).delete()
                self.session.commit()
            except OperationalError as error:
                # Told of a full disk, Celery would reconnect at once, over and over.
                logger.warning("The job queue cannot be read: %s", error.orig)
                raise Empty from None
        return message


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.5


def _spare_the_disk(connection: sqlite3.Connection, _: object) -> None:
    """No wait for the disk at each message: one that a power cut loses is sent again."""
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
