"""`set_methodology`, `publish_rankings` and `verify`."""

from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from rankings.models import Edition, Review, Standing, Tally
from rankings.scoring.ranking import Rules
from rankings.services.catalogue.categories import create_category
from tests.clock import current_year
from tests.factories import make_entity


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm", ratings=[5, 4], year=current_year() - 2)


def test_set_methodology_refreshes_the_live_ranking(colleges, elm, command):
    change = ("set_methodology", "--category", "colleges", "--reason", "Why")
    out, _ = command(*change, "--prior-weight", 2, "--prior-mean", 3.5, "--half-life", 1)
    assert out == "Colleges: C = 2, m = 3.5, T = 5, half-life 1, from the start.\n"
    command(*change, "--half-life", "off")
    assert colleges.editions.live().get().standings.get().score == 4
    command(*change, "--prior-mean", "average")
    assert colleges.editions.live().get().methodology.rules == Rules(prior_weight=2)


@pytest.mark.parametrize("slug", ["colege", ""])
def test_an_unknown_category_is_named_with_the_known_ones(colleges, command, slug):
    with pytest.raises(CommandError, match=rf'no category "{slug}"\. There are: colleges'):
        command("publish_rankings", "--category", slug)


def test_an_argument_in_another_encoding_is_refused_plainly(colleges, command):
    with pytest.raises(CommandError, match="this terminal's encoding"):
        command("publish_rankings", "--category", "caf\udce9")


@pytest.mark.usefixtures("command")
def test_a_terminal_without_accents_gets_a_saved_change_reported_and_exports_whole(colleges):
    colleges.name = "Écoles"
    colleges.save()
    make_entity(colleges, name="Łódź")
    with redirect_stdout(TextIOWrapper(BytesIO(), "ascii", write_through=True)) as terminal:
        call_command("set_methodology", "--category=colleges", "--prior-weight=2", "--reason=Why")
        call_command("export_entities", "--category", "colleges")
    assert terminal.buffer.getvalue().startswith(rb"\xc9coles: C = 2,")
    assert "Łódź".encode() in terminal.buffer.getvalue()


def test_all_years_lists_what_it_published_and_a_rerun_is_no_error(elm, command):
    assert command("publish_rankings") == (
        "",
        "Nothing is due. For years from before an import, add --all-years.\n",
    )
    out, _ = command("publish_rankings", "--all-years")
    assert out.splitlines() == [
        f"Published Colleges {current_year() - ago}: 1 ranked from 2 reviews (back-filled)"
        for ago in (2, 1)
    ]
    assert command("publish_rankings", "--all-years")[0] == ""


def test_a_year_for_all_categories_passes_over_the_empty_ones(elm, command):
    create_category("schools")
    year = current_year() - 1
    command("publish_rankings", "--year", year)
    out, _ = command("publish_rankings", "--year", year, "--correction", "Late reviews")
    assert out.startswith(f"Published Colleges {year}, revision 2:")
    assert Edition.objects.on_record().count() == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--correction", "Why"], "needs the --year"),
        (["--year", 9999], "has not ended"),
        (["--year", 1999], "no review to rank"),
        (["--year", -(10**30)], "No review is dated before 1980"),
        (["--year", 1999, "--correction", "Why"], "nothing to correct"),
    ],
)
@pytest.mark.parametrize("scope", [[], ["--category", "colleges"]])
def test_publishing_says_why_it_cannot(elm, command, arguments, cause, scope):
    with pytest.raises(CommandError, match=cause):
        command("publish_rankings", *scope, *arguments)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Tally.objects.update(stars_1=3),
        lambda: Tally.objects.all().delete(),
        lambda: Review.objects.update(status="hidden"),
    ],
)
def test_verify_finds_a_wrong_tally_and_repairs_it(elm, command, damage):
    damage()
    with pytest.raises(CommandError, match="Differences found: 1"):
        command("verify")
    out, err = command("verify", "--repair")
    assert out.startswith("No differences.")
    assert "tallies rebuilt: 1" in err


@pytest.mark.parametrize("field", ["score", "low", "rank", "total", "threshold_rank", "position"])
def test_verify_finds_an_edition_that_was_tampered_with(elm, command, field):
    command("publish_rankings", "--all-years")
    Standing.objects.filter(edition=Edition.objects.published().first()).update(**{field: 3})
    with pytest.raises(CommandError, match="Differences found: 1"):
        command("verify")
