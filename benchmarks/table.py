"""The table of results, with the databases side by side."""

from typing import NamedTuple


class Result(NamedTuple):
    """One row, on one database. The figures are text, as they are shown."""

    name: str
    target: str
    baseline: str
    product: str
    ratio: str = ""


def ratio(value: float, target: float | None) -> str:
    return f"{value:.1f}x" + (", missed" if target and value < target else "")


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1}f} ms"


def markdown(results: dict[str, list[Result]]) -> str:
    """From each database's results. A row that a database lacks is left empty there."""
    header, rows = ["Work", "Target"], {}
    for number, (database, own) in enumerate(results.items()):
        header += [f"{database}: baseline", "Product", "Ratio"]
        for name, target, *figures in own:
            row = rows.setdefault(name, [name, target, *[""] * 3 * len(results)])
            row[2 + 3 * number : 5 + 3 * number] = figures
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows.values()])
