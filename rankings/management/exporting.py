"""What the export commands share."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from rankings.management.base import SiteCommand, find_category
from rankings.models import Category
from rankings.services.imports.exports import Export
from rankings.tables.writing import csv_chunks
from reviewsite.refusals import Refusal


class ExportCommand(SiteCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def export(self, category: Category, options: dict[str, Any]) -> Export:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        header, rows = self.export(find_category(options["category"]), options)
        with closing(rows):  # Before the database closes, should the reader stop early.
            self.write(csv_chunks(header, rows), options["output"])

    def write(self, chunks: Iterable[str], path: Path | None) -> None:
        if path:
            try:
                _save(chunks, path)
            except OSError as error:
                raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
            self.notice(f"Wrote {path}.")
            return
        if hasattr(self.stdout, "reconfigure"):  # UTF-8, whatever the locale.
            self.stdout.reconfigure(encoding="utf-8", newline="")
        for chunk in chunks:
            self.stdout.write(chunk, ending="")


def _save(chunks: Iterable[str], path: Path) -> None:
    """Replace the file only once the export is whole. A device or a pipe is just written to."""
    if path.exists() and not path.is_file():
        _write(chunks, path)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.touch(mode=path.stat().st_mode if path.exists() else 0o666)
        _write(chunks, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write(chunks: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(chunks)
