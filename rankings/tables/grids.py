"""Finds a grid: one question, with a column of ratings for each entity.

Google Forms heads such a column "Question [Entity]". In a header of several rows it is
"Question - Entity".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from rankings.tables.errors import quoted
from rankings.tables.headers import FREE_TEXT, JOINT, Header, hyphenated, one_line, shared_question
from reviewsite.hints import Message, option, use

# What else may come between a question and an entity, the surest first.
_LOOSE_JOINTS = (": ", ".", "_", " ")


@dataclass
class Grid:
    question: str = ""
    entities: dict[int, str] = field(default_factory=dict)  # By the position of its column.
    problem: Message = ""


def find_grid(header: Header, start: str, sample: Sequence[list[str]]) -> Grid:
    """The columns that go by a name with this start, in any case."""
    start = one_line(start).rstrip(" [-:._…")
    begins = re.compile(rf"{re.escape(start)}(?![^\W_])", re.IGNORECASE).match
    titles = {
        position: title
        for position, title in _titles(header).items()
        if any(map(begins, [title, *header.aliases[position]]))
    }
    grids = _sure_grids(header, titles)
    for joint in _LOOSE_JOINTS:
        ends = {position: title.find(joint, len(start)) for position, title in titles.items()}
        grids = grids or _group(titles, ends, joint)
    if not grids:
        missing = f"No header starts with {quoted(start)} and goes on to name an entity, as "
        return Grid(problem=[missing, option("grid"), " needs."])
    grid, *others = [each for each in grids if each.question.lower() == start.lower()] or grids
    grid.problem = _which(grid, others) if others else _fault(grid, sample)
    return grid


def likely_grids(header: Header, sample: Sequence[list[str]]) -> list[Grid]:
    """The questions that have several columns, other than those with a box to tick in each."""
    return [
        grid
        for grid in _sure_grids(header, _titles(header))
        if len(grid.entities) > 1 and grid.question.isprintable() and not _are_ticks(grid, sample)
    ]


def _titles(header: Header) -> dict[int, str]:
    return {
        position: one_line(title)
        for position, title in enumerate(header.titles)
        if not any(map(FREE_TEXT.fullmatch, [title, *header.aliases[position]]))
    }


def _sure_grids(header: Header, titles: dict[int, str]) -> list[Grid]:
    """Those that are headed as a survey tool does it."""
    if header.questions:
        return _group(titles, {p: len(header.questions.get(p, "")) for p in titles}, JOINT)
    in_brackets = {p: title.find(" [") for p, title in titles.items() if title.endswith("]")}
    bracketed = _group(titles, in_brackets, " [")
    joined = _group(
        titles, {p: hyphenated(title).find(JOINT) for p, title in titles.items()}, JOINT
    )
    for index, grid in enumerate(joined):
        end = len(shared_question([titles[position] for position in grid.entities]))
        [joined[index]] = _group(titles, dict.fromkeys(grid.entities, end), JOINT)
    # "Rate - be honest [Elm]" has both joints, and so has "Rate - Elm [evening]".
    return max(bracketed, joined, key=lambda grids: max([0, *(len(g.entities) for g in grids)]))


def _group(titles: dict[int, str], ends: dict[int, int], joint: str) -> list[Grid]:
    """`ends` says where in each title its question ends, and `joint` comes."""
    grids: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for position, end in ends.items():
        if end > 0:
            name = titles[position][end + len(joint) :].removesuffix("]" * (joint == " ["))
            grids[titles[position][:end]][position] = name.strip()
    return [Grid(*each) for each in grids.items()]


def _which(grid: Grid, others: list[Grid]) -> Message:
    questions = " and ".join(quoted(each.question, most=300) for each in [grid, *others[:4]])
    return f"{questions} could each be the grid. To choose, ", use("grid"), " with more of it."


def _fault(grid: Grid, sample: Sequence[list[str]]) -> Message:
    [(name, count)] = Counter(grid.entities.values()).most_common(1)
    if count > 1:
        return f"The grid has {count} columns for {quoted(name)}. Rename or remove all but one."
    if _are_ticks(grid, sample):
        return (
            f"{quoted(grid.question)} has a column for each possible answer, and not for each "
            "entity. Export the survey again with its columns condensed."
        )
    return ""


def _are_ticks(grid: Grid, sample: Sequence[list[str]]) -> bool:
    """Whether each cell only repeats the end of its header."""
    ticks = [
        cell == name.rpartition(JOINT)[2]
        for cells in sample
        for position, name in grid.entities.items()
        if position < len(cells) and (cell := cells[position].strip())
    ]
    return bool(ticks) and all(ticks)
