"""A PostgreSQL and a Redis that a test may break, a connection pooler and a mail server."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis
from aiosmtpd.controller import Controller

from tests.processes.running import Process, free_port, is_listening, wait_for


def find_program(name):
    """Where Debian keeps its servers, or on PATH. Only outside CI may a test do without it."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    path = debian[-1] if debian else shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        cannot_run(f"This test needs {name} installed.")
    return path


def cannot_run(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class PostgreSQL:
    def __init__(self, *, durable=False):
        initdb, postgres = find_program("initdb"), find_program("postgres")
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="reviewsite-pg-")), free_port()
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        cluster = ["--username=site", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [initdb, "--no-sync", *cluster, "data"], check=True, capture_output=True, **options
        )
        address = ["-h", "127.0.0.1", "-p", self.port, "-k", ""]
        self.process = Process(
            [postgres, "-D", "data", *address, f"--fsync={durable}"],
            log=self.folder / "server",
            **options,
        )
        self.process.wait_until(self._answers, "PostgreSQL's start")

    def url(self, database="postgres"):
        return f"postgres://site@127.0.0.1:{self.port}/{database}"

    def create_database(self, name, template="template1"):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    @contextmanager
    def stopped(self):
        self.process.stop(signal.SIGINT)
        try:
            yield
        finally:
            self.process.start()
            self.process.wait_until(self._answers, "PostgreSQL's restart")

    def close(self):
        self.process.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer:
    """In front of every database of `postgresql`, with its defaults but for the pooling mode."""

    def __init__(self, postgresql, *, mode):
        self.port = free_port()
        users, ini = (postgresql.folder / f"pgbouncer-{self.port}.{end}" for end in ("txt", "ini"))
        users.write_text('"site" ""\n')
        ini.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgresql.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {users}\npool_mode = {mode}\n"
        )
        # It runs as PostgreSQL's user, since it refuses root as well.
        self.process = Process(
            [find_program("pgbouncer"), ini], log=ini, **postgresql.process.options
        )
        self.process.wait_until(lambda: is_listening(self.port), "PgBouncer's start")

    def url(self, database):
        return f"postgres://site@127.0.0.1:{self.port}/{database}"

    def close(self):
        self.process.stop()


@contextmanager
def pausing_after_insert(url, table):
    """Hold each transaction that has inserted into the table, until the block ends.

    Yields a function that waits until one is held, which is half-way through its work for sure.
    """
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SELECT pg_advisory_lock(1, 1)")
        connection.execute(f"""
            CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1, 1); RETURN NULL; END';
            CREATE TRIGGER pause AFTER INSERT ON {table} EXECUTE FUNCTION pause()
        """)
        held = "SELECT 1 FROM pg_stat_activity WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        yield lambda: wait_for(lambda: connection.execute(held).fetchone(), f"a write to {table}")


class Redis:
    def __init__(self, folder, *options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.process = Process(
            [
                find_program("redis-server"),
                "--bind",
                "127.0.0.1",
                "--port",
                self.port,
                "--save",
                "",
                *options,
            ],
            log=folder / "redis",
            cwd=folder,
        )
        self.process.wait_until(lambda: is_listening(self.port), "Redis's start")

    @contextmanager
    def stopped(self):
        self.process.stop()
        yield
        self.process.start()

    @contextmanager
    def frozen(self):
        self.process.send(signal.SIGSTOP)
        yield
        self.process.send(signal.SIGCONT)

    def close(self):
        self.client.close()
        self.process.stop()


class MailServer:
    """Keeps each mail in `mails`. It gives a recipient `reply`, and `options` are aiosmtpd's."""

    def __init__(self, *, reply="250 OK", **options):
        self.port, self.reply, self.mails = free_port(), reply, []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.controller = Controller(self, "127.0.0.1", self.port, **options)
        self.controller.start()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.reply

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(envelope.content.decode())
        return "250 OK"

    def close(self):
        self.controller.stop()
