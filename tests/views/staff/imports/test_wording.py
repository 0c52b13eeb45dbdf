"""The import pages name their own settings, and never a command's flags."""

import ast
import re
from pathlib import Path

import pytest

import rankings
from rankings.management.commands import import_facts, import_reviews
from rankings.management.wording import for_the_terminal
from rankings.models import Import, Job
from rankings.views.staff.imports.wording import for_the_page
from reviewsite import hints
from tests.upgrade.released import FORMAT_1

PACKAGE = Path(rankings.__file__).parent
SOURCES = [path for layer in ("tables", "services") for path in (PACKAGE / layer).rglob("*.py")]
CASES = [*Path(__file__).with_name("cases").iterdir(), *(FORMAT_1 / "imported").iterdir()]


def hints_in_the_source():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("use", "option"):
                fields = {"field": "city"} if node.keywords else {}
                yield getattr(hints, node.func.id)(node.args[0].value, **fields)


def test_no_flag_is_written_below_the_interfaces():
    assert [path.name for path in SOURCES if re.search("--[a-z{]", path.read_text())] == []


def test_every_hint_is_a_real_flag_and_has_words_for_the_page():
    parsers = (each.Command().create_parser("", "") for each in (import_facts, import_reviews))
    usage = "".join(parser.format_usage() for parser in parsers)
    found = list(hints_in_the_source())
    assert len(found) > 20
    for hint in found:
        assert re.search("--[a-z-]+", for_the_terminal(hint))[0] in re.findall("--[a-z-]+", usage)
        assert "--" not in for_the_page(hint)


def test_no_awkward_file_is_answered_with_a_flag(pages):
    said = ""
    for path in CASES:
        page = pages.upload(path.read_bytes(), "reviews")
        said += page.text
        if page.redirect_chain and len(columns := page.context["form"].columns) > 1:
            # Where the form proposes no entity or rating, take the first and the last column.
            chosen = {"entity": columns[0][0].name, "rating": columns[-1][0].name}
            chosen |= {field.value(): field.name for field, *_ in columns if field.value()}
            said += pages.post("columns", **{column: name for name, column in chosen.items()})
            said += pages.bad_rows()
    assert "--" not in said
    for advice in ("“Create missing entities”", "the rating scale", "choose the encoding"):
        assert advice in said


@pytest.mark.parametrize("name", ["--rescale", "use --missing", "{}", "{0} %s", "COLUMN"])
def test_what_a_file_says_stays_as_typed(pages, name):
    page = pages.preview(f"entity,rating\n{name},5\n", create_entities="")
    advice = "Import the entities first, or use “Create missing entities”."
    assert f'No entity has the name "{name}". {advice}' in page
    assert f'No entity has the name ""{name}"". {advice}' in pages.bad_rows()


def test_a_refusal_in_a_job_is_worded_for_the_page(pages):
    pages.preview("entity,rating\nElm,5\nElm,4.5\n")
    pages.load()
    page = pages.client.get(Import.objects.get().get_absolute_url(), follow=True).text
    assert "For half stars, use the rating scale 0.5:5.\nTo load the others, preview it" in page
    assert "--" not in page + Job.objects.get(kind="import").result


def test_what_a_command_loaded_is_worded_for_the_page(pages, command, tmp_path):
    file = tmp_path / "survey.csv"
    file.write_text("entity,rating\nElm,5\nElm,4.5\n")
    options = "--category=colleges", "--create-entities", "--skip-invalid"
    assert "use --rescale 0.5:5" in command("import_reviews", file, *options)[1]
    page = pages.client.get(Import.objects.get().get_absolute_url()).text
    assert "For another day, use a default date." in page
    assert "use the rating scale 0.5:5" in pages.bad_rows()
    assert "--" not in page + pages.bad_rows()
