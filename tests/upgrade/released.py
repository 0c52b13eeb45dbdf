"""What the first release stored. `format-1/make.py` shows how."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

FORMAT_1 = Path(__file__).parent / "format-1"


def released_rows():
    """Each table of the backup, as dictionaries."""
    image = ZipFile(FORMAT_1 / "backup.zip").read("reviewsite.sqlite3")
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(image)
        database.row_factory = sqlite3.Row
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [dict(row) for row in database.execute(f"SELECT * FROM {name}")]
            for (name,) in tables
        }
