"""What a change of methodology or of recipe means for the other versions."""

from collections.abc import Iterator

from rankings.models.version import V
from rankings.queries.publishing.methodologies import Timeline


def other_versions(before: Timeline[V], new: V) -> Iterator[str]:
    if replaced := before.scheduled_for(new.from_year):
        yield f"It replaces the change that was scheduled for that year: {replaced}."
    for successor in before.after(new.from_year):
        yield f"An earlier change still takes over later: {successor}."
