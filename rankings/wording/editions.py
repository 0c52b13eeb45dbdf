"""What has to be said of an edition's moves and revisions, to the public and to staff alike."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from rankings.models import Edition, Series
from rankings.models.ranked_list import title_of
from rankings.queries.publishing.editions import editions_of


def moves_caveat(edition: Edition) -> str:
    """Empty unless the year before has been corrected, withdrawn or published out of turn."""
    words: dict[str, object] = {"year": edition.year_label, "before": edition.year_before_label}
    if previous := edition.outdated_previous:
        words["revision"] = previous.revision
        if previous.status == Edition.Status.WITHDRAWN:
            sentence = _(
                "Moves in %(year)s are measured from revision %(revision)s of %(before)s, which"
                " has since been withdrawn."
            )
        else:
            sentence = _(
                "Moves in %(year)s are measured from revision %(revision)s of %(before)s, which"
                " has since been corrected."
            )
    elif edition.no_moves == Edition.NoMoves.WITHDRAWN:
        sentence = _("%(year)s shows no moves: it was ranked while %(before)s was withdrawn.")
    elif edition.no_moves == Edition.NoMoves.PUBLISHED_LATER:
        sentence = _("%(year)s shows no moves: it was ranked before %(before)s was published.")
    else:
        return ""
    return sentence % words


def publishing_caveats(series: Series, years: Collection[int]) -> list[str]:
    """For staff who have just published, corrected or withdrawn these years."""
    editions, caveats = editions_of(series), []
    touched = sorted({*years, *(year + 1 for year in years)})
    for edition in filter(None, map(editions.find, touched)):
        if caveat := moves_caveat(edition):
            caveats.append(f"{title_of(series)}: {caveat}")
            if editions.find(edition.year - 1):
                caveats.append(f"To measure its moves anew, correct {edition.year_label} too.")
        if edition.year in years and (others := edition.revisions_ranked_otherwise):
            caveats.append(
                f"{edition} has another methodology than revision {others[-1].revision}, and its"
                " page says so."
            )
    return caveats
