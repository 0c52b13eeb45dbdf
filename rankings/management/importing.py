"""What the import commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.text import get_text_list

from rankings.management.base import SiteCommand, find_category
from rankings.management.wording import for_the_terminal
from rankings.models import Category, Import
from rankings.models.ranked_list import slugs_of
from rankings.services.imports.loading import load_file, refuse_bad_rows
from rankings.services.imports.named import named_word
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.planning import plan_import
from rankings.services.imports.report import ImportReport, listed
from rankings.services.imports.run import Progress
from rankings.services.imports.undo import editions_to_correct
from rankings.services.validation import refuse_invalid
from rankings.tables.columns import in_prose
from rankings.tables.errors import quoted
from rankings.wording.phrases import counted
from reviewsite.refusals import Refusal

_LISTED_COLUMNS = 12


class ImportCommand(SiteCommand):
    kind: Import.Kind

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            metavar="FILE",
            help="CSV, JSON, xlsx, xls or ods; also in a zip or gz",
        )
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument(
            "--map",
            action="append",
            type=partial(name_and_value, "FIELD=COLUMN"),
            default=[],
            metavar="FIELD=COLUMN",
            help="take FIELD from COLUMN; with nothing after the =, from no column",
        )
        if word := named_word(self.kind):
            parser.add_argument(
                f"--{word}",
                action="append",
                dest="named",
                type=partial(name_and_value, "SLUG=COLUMN"),
                default=[],
                metavar="SLUG=COLUMN",
                help=f"take the {word} SLUG from COLUMN, and create it if it is missing",
            )
            parser.add_argument(
                "--label",
                action="append",
                type=partial(name_and_value, "SLUG=TEXT"),
                default=[],
                metavar="SLUG=TEXT",
                help=f"how the {word} SLUG is shown",
            )
            parser.add_argument(
                "--create-entities", action="store_true", help="add the entities that are not known"
            )
        parser.add_argument(
            "--match",
            action="append",
            type=_match,
            default=[],
            metavar="NAME=SITE_NAME",
            help="take a name in the file for that of an entity on the site",
        )
        parser.add_argument(
            "--sheet",
            default="",
            metavar="NAME",
            help="a workbook's sheet, a list in JSON, or a file in a zip",
        )
        parser.add_argument(
            "--encoding", default="", metavar="NAME", help="of a CSV file, such as windows-1250"
        )
        parser.add_argument(
            "--header-row", default=0, type=_line, metavar="N", help="the line of the header"
        )
        parser.add_argument(
            "--missing",
            action="append",
            default=[],
            metavar="TEXT",
            help='a cell that means "no value", such as 0 or -999',
        )
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
        parser.add_argument(
            "--skip-invalid", action="store_true", help="load the good rows, and list the bad ones"
        )
        parser.add_argument(
            "--restore-deleted",
            action="store_true",
            help="bring back the deleted entities that the file names",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        path, slug = given["file"], given["category"]
        options = self.import_options(given)
        if not path.is_file():
            raise Refusal(f"{path} {'is not a file' if path.exists() else 'does not exist'}.")
        category = self.find_or_invent(slug, options)

        with self.progress_bar() as progress:
            if given["dry_run"]:
                with plan_import(
                    path, kind=self.kind, category=category, options=options, progress=progress
                ) as plan:
                    report = plan.report
                refuse_bad_rows(report, options)
            else:
                name = path.name.encode(errors="replace").decode()
                record = Import(category=category, kind=self.kind, file_name=name)
                report = load_file(path, record, options, progress)

        self.show(report)
        created = [f'the category "{slug}"'] if category.pk is None else []
        if count := report.entities_created:
            created.append(counted(count, "entity", "entities"))
        for key, label in report.created.items():
            created.append(f"the {in_prose(key)} ({quoted(label)})")
        if created:
            verb = "Would create" if given["dry_run"] else "Created"
            self.notice(f"{verb} {get_text_list(list(created), 'and')}.")
        for key, (old, new) in report.relabelled.items():
            verb = "Would relabel" if given["dry_run"] else "Relabelled"
            self.notice(f"{verb} the {in_prose(key)} from {quoted(old)} to {quoted(new)}.")
        self.notice(
            "This was a dry run: nothing was changed. To load it, leave out --dry-run."
            if given["dry_run"]
            else self.next_step(find_category(slug))
        )
        undone = Import.objects.filter(category__slug=slug, state=Import.State.UNDONE)
        for edition in editions_to_correct(*undone):
            which = " --list ".join(slugs_of(edition.series))
            self.notice(
                f"{edition} was published with an import that is now undone. Withdraw it in the "
                "admin, or once every file is in, correct it: publish_rankings "
                f"--category {which} --year {edition.year} --correction REASON"
            )

    def import_options(self, given: dict[str, Any]) -> ImportOptions:
        word = named_word(self.kind)
        named = one_each(given.get("named", []), f"--{word} gives one {word} two columns.")
        return ImportOptions(
            mapping=one_each(given["map"], "--map gives one field two columns.")
            | {f"{word}:{slug}": column for slug, column in named.items()},
            labels=one_each(given.get("label", []), f"--label gives one {word} two labels."),
            matches=one_each(given["match"], "--match takes one name for two entities."),
            **{f.name: given[f.name] for f in fields(ImportOptions) if f.name in given},
        )

    def next_step(self, category: Category) -> str:
        raise NotImplementedError

    def find_or_invent(self, slug: str, options: ImportOptions) -> Category:
        """The category, or an unsaved one that the import will create."""
        creates = self.kind == Import.Kind.ENTITIES or options.create_entities
        if not creates or Category.objects.filter(slug=slug).exists():
            return find_category(slug)
        category = Category(slug=slug, name=slug[:50], singular=slug[:50], plural=slug[:50])
        refuse_invalid(category)
        return category

    def show(self, report: ImportReport) -> None:
        for field, column in report.columns.items():
            self.stdout.write(f"{field}: column {quoted(column)}")
        if report.encoding:
            self.notice(f"Read as {report.encoding}.")
        if unused := list(map(quoted, report.unused_columns)):
            self.notice(f"Not used: {listed(unused, most=_LISTED_COLUMNS)}.")
        self.stdout.write(report.summary)
        for problem in report.problems:
            self.notice(f"Skipped: {for_the_terminal(problem)}")
        if more_skipped := report.bad - len(report.problems):
            self.notice(f"… and {more_skipped:,} more. /staff/imports/ has them all as a file.")
        for notice in report.notices:
            self.notice(for_the_terminal(notice))
        if report.deleted_rows:
            self.notice(f"{report.left_out_as_deleted} To bring them back, add --restore-deleted.")

    @contextmanager
    def progress_bar(self) -> Iterator[Progress]:
        if not self.stderr.isatty():
            yield lambda stage, done: None
            return
        from rich.console import Console
        from rich.progress import Progress as Bar

        with Bar(console=Console(file=sys.stderr), transient=True) as bar:
            tasks = {"Opening": bar.add_task("Opening", total=None)}

            def show(stage: str, done: float | None) -> None:
                if stage not in tasks:
                    bar.remove_task(tasks.popitem()[1])
                    tasks[stage] = bar.add_task(stage, total=None)
                if done is not None:
                    bar.update(tasks[stage], total=1, completed=done)

            yield show


def _line(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a line's number, from 1 on, not {quoted(text)}")
    return int(text)


def _match(text: str) -> tuple[str, str]:
    """Parted at the middle "=", since two names that are nearly the same may each hold one."""
    parts = text.split("=")
    middle = len(parts) // 2
    name, stored = "=".join(parts[:middle]).strip(), "=".join(parts[middle:]).strip()
    if not (name and stored):
        raise ArgumentTypeError(f"write it as NAME=SITE_NAME, not {quoted(text)}")
    return name, stored


def name_and_value(form: str, text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write it as {form}, not {quoted(text)}")
    return name.strip().lower(), value.strip()


def one_each(pairs: list[tuple[str, str]], conflict: str) -> dict[str, str]:
    if len(dict(pairs)) < len(set(pairs)):
        raise Refusal(f"{conflict} Choose one.")
    return dict(pairs)
