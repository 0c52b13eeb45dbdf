"""What the commands that print an analysis share."""

import json
from argparse import ArgumentParser
from typing import Any

from rankings.analyses.parts import Analysis, Table
from rankings.management.base import SiteCommand

_WIDTH_OF_A_PIPE = 110


class AnalysisCommand(SiteCommand):
    """Prints what the staff page of the same name shows, without its charts."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")

    def build_analysis(self, options: dict[str, Any]) -> Analysis:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        analysis = self.build_analysis(options)
        if options["json"]:
            self.stdout.write(json.dumps(analysis.data, allow_nan=False))
        else:
            self.print_analysis(analysis)

    def print_analysis(self, analysis: Analysis) -> None:
        from rich.console import Console  # Slow to import, and JSON does not need it.

        # With markup off, a name such as "[bold]" stays as it is.
        console = Console(
            markup=False,
            emoji=False,
            highlight=False,
            force_terminal=self.stdout.isatty(),
            width=None if self.stdout.isatty() else _WIDTH_OF_A_PIPE,
        )
        with console.capture() as capture:
            console.print(_printable(analysis.finding), style="bold")
            for sentence in analysis.details:
                console.print(f"\n{_printable(sentence)}")
            for section in analysis.sections:
                if section.title:
                    console.print(f"\n{_printable(section.title)}", style="bold underline")
                titles = [f"{figure.title}." for figure in section.figures]
                for sentence in [*section.sentences, *titles]:
                    console.print(f"\n{_printable(sentence)}")
                for table in section.tables:
                    if table.rows and not table.folded:
                        console.print("", _grid(table))
        self.stdout.write("\n".join(line.rstrip() for line in capture.get().splitlines()))


def _grid(table: Table) -> Any:
    from rich import box
    from rich.table import Table as Grid

    grid = Grid(
        title=_printable(table.title),
        title_justify="left",
        caption=_printable(table.note),
        caption_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        min_width=60,
    )
    for column in table.columns:
        justify: Any = "right" if column.is_numeric else "left"
        grid.add_column(_printable(column.heading), justify=justify, overflow="fold")
    for cells, choice in table.lines():
        first, *others = (_printable(cell.text) for cell in cells)
        grid.add_row(f"{first} ({choice.mark.lower()})" if choice.mark else first, *others)
    return grid


def _printable(text: str) -> str:
    """A name from an imported file must not send the terminal a control code."""
    return "".join(character if character.isprintable() else " " for character in text)
