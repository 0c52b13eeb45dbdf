import io
import zipfile
from functools import partial

import pytest

from rankings.models import Entity, Fact, Import
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.fact_values import set_values
from rankings.services.catalogue.merging import merge_entities
from rankings.services.imports.facts import columns
from rankings.services.imports.loading import load_file
from rankings.services.imports.options import ImportOptions
from reviewsite.refusals import Refusal
from tests.services.imports.facts.stored import values

FILE = """Figures for 2023
School;Academic year;Fees;Passed;Type;Note
elm;2022-23;9 100,50 €;88%;Public;x
Oak;2022/2023;12.000 €;NA;Private;y
Oak;;;;Private;z
Ash;2023;-;;;
"""
FACTS = "--fact=fees=Fees", "--fact=passed=passed", "--fact=type=Type"


def settings(slug):
    return Fact.objects.values_list("label", "kind", "format", "currency", "source").get(slug=slug)


def test_a_file_as_people_write_it_loads_once(site):
    assert site.facts(FILE, *FACTS, "--dry-run") == {"added": 3, "skipped": 1}
    assert not Fact.objects.exists()

    assert site.facts(FILE, *FACTS, "--source=Census") == {"added": 3, "skipped": 1}
    assert values() == {
        ("fees", "Elm", 2023): 9100.5,
        ("fees", "Oak", 2023): 12000,
        ("passed", "Elm", 2023): 88,
        ("type", "Elm", 2023): "Public",
        ("type", "Oak", 2023): "Private",
        ("type", "Oak", 0): "Private",
    }
    assert settings("fees") == ("Fees", "number", "money", "€", "Census")
    assert settings("passed")[1:3] == ("number", "percent")
    assert '"Fees", a number (€9,101 to €12,000): 2 added' in site.said

    assert site.facts(FILE) == {"unchanged": 3, "skipped": 1}
    assert not Import.objects.latest("pk").changed_anything


def test_a_later_file_changes_only_what_it_gives(site):
    first = "id,fact:rate,fact:size\n1,0.5,10\n2,0.7,20\n"
    site.facts(first, "--year=2023", "--format=rate=share", "--label=rate=Pass rate", "--source=A")
    versions = dict(Fact.objects.values_list("slug", "version"))

    later = "id,Pass rate,size\n1,88%,-999\n2,,20\n"
    assert site.facts(later, "--year=2022-23", "--missing=-999") == {"updated": 1, "unchanged": 1}

    assert sorted(values().values()) == [0.7, 0.88, 10, 20]
    assert settings("rate") == ("Pass rate", "number", "share", "$", "A")
    assert [f.slug for f in Fact.objects.all() if f.version != versions[f.slug]] == ["rate"]


def test_a_new_fact_is_a_number_if_most_values_are(site):
    file = "id,year,fact:a,fact:b,fact:c\n1,2020,1,x,\n1,2021,2,y,NA\n1,2022,ten,3,\n"
    assert 'Line 4, column "fact:a": "ten" is not a number.' in site.refuses(site.facts, file)
    assert site.facts(file, "--format=a=choice") == {"added": 3}
    assert dict(Fact.objects.values_list("slug", "kind")) == {"a": "choice", "b": "choice"}
    assert 'Column "fact:c" has no values' in site.said


def test_a_choice_has_one_spelling(site):
    site.facts("id,year,fact:t\n1,2020,for  PROFIT\n1,2021,For profit\n1,2022, For profit\n")
    assert site.facts("id,year,t\n1,2020,FOR PROFIT\n2,2020,for profit.\n")["unchanged"] == 1
    assert list(values().values()) == ["For profit"] * 4


def test_rows_of_one_entity_and_year_may_agree_but_not_disagree(site):
    file = "id,fact:a,fact:b\n1,5,\n1,5.0,6\n1,,6\n2,1,\n2,1,8\n2,2,\n"
    said = site.refuses(site.facts, file)
    assert 'Line 5, column "fact:a": Line 7 gives "Oak" another value.' in said
    assert "different years, use --map year=COLUMN" in said
    assert site.facts(file, "--skip-invalid") == {"added": 2, "superseded": 1, "skipped": 3}
    assert values() == {("a", "Elm", 0): 5, ("b", "Elm", 0): 6}


@pytest.mark.parametrize(
    "file", ["id,fact:a,fact:b\n1,5,6\n2,7,\n", "name,fact:a,fact:b\nElm,5,6\nOak,7,\n"]
)
def test_the_same_file_changes_nothing_after_a_merge(site, file):
    site.facts(file)
    elm, oak = Entity.objects.order_by("name")
    merge_entities(keep=oak, duplicates=[elm], by=None)
    assert site.facts(file) == {"unchanged": 2}
    assert values() == {("a", "Oak", 0): 7, ("b", "Oak", 0): 6}


def test_entities_are_created_or_brought_back_only_when_asked(site):
    delete_entities(Entity.objects.filter(name="Oak"))
    file = "id,name,fact:a\n2,Oak,5\n3,Ash,6\n"
    assert "or use --create-entities" in site.refuses(site.facts, file)
    assert site.facts(file, "--create-entities") == {"added": 1, "unchanged": 1}
    assert 'staff deleted "Oak"' in site.said
    site.facts(file, "--restore-deleted")
    assert values() == {("a", "Oak", 0): 5, ("a", "Ash", 0): 6}


def test_bad_input_names_its_cause(site, monkeypatch):
    site.facts("id,fact:fees\n1,$5\n")
    refuses = partial(site.refuses, site.facts)
    file = "id,fact:a\n1,5\n"
    assert "20.152 with --decimal comma" in refuses('id,fact:a\n1,"20,152"\n')
    assert 'is in €, but "Fees" is in $' in refuses("id,fees\n1,€5\n")
    assert '"high" is not a number' in refuses("id,fees\n1,high\n")
    assert '"2023-06" is not a year' in refuses("id,year,fees\n1,2023-06,5\n")
    assert "Choose one with --fact SLUG=COLUMN" in refuses("id,size\n1,5\n")
    assert "looks like a summary" in refuses("name,fees\nElm,5\nTOTAL:,5\n", "--create-entities")
    assert "Cannot use --year" in refuses(file, "--year=last")
    assert "The limit is 300" in refuses(file, f"--source={'x' * 301}")
    assert '"euro" is no format' in refuses(file, "--format=a=euro")
    assert "no column feeds it" in refuses(file, "--format=b=money")
    assert "its format cannot be money" in refuses("id,fact:a\n1,x\n", "--format=a=money")
    monkeypatch.setattr(columns, "MAX_CELLS", 3)
    assert "over 1 rows" in refuses("id,fact:a,fact:b\n1,5,5\n2,5,5\n")
    monkeypatch.setattr(columns, "MOST_FACTS", 1)
    assert "That would make 2 facts" in refuses(file)


def test_an_edit_while_the_file_is_read_is_not_overwritten(site):
    site.facts("id,fact:a\n1,5\n")
    site.file.write_text("id,a\n2,6\n")
    fact = Fact.objects.get()

    def edit(stage, done):
        if stage == "Saving":
            set_values(Entity.objects.get(name="Oak"), {(fact, 0): 7}, by=None)

    with pytest.raises(Refusal, match="changed or deleted while the file was read"):
        load_file(site.file, Import(category=fact.category, kind="facts"), ImportOptions(), edit)
    assert values()["a", "Oak", 0] == 7


def test_a_workbooks_numbers_need_no_decimal_mark(site):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        attribute = "string-value" if kind == "string" else "value"
        attributes = f'office:value-type="{kind}" office:{attribute}="{value}"'
        return f"<table:table-cell {attributes}></table:table-cell>"

    rows = [["id", "fact:a", "fact:b"], [1, 1.234, 1.234], [2, 5.678, "2,5"]]
    table = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{table}</table:table>')

    site.facts(workbook.getvalue())

    assert sorted(values().values()) == [1.234, 1.234, 2.5, 5.678]


def test_a_typeset_dash_is_no_value_and_another_mark_leads_to_the_option(site):
    file = "id,year,fact:a\n1,2020,1\n1,2021,2\n1,2022,–\n1,2023,—\n1,2024,..\n"
    assert '".." is not a number. If it means no value, use' in site.refuses(site.facts, file)
    assert site.facts(file, "--missing=..") == {"added": 2, "skipped": 3}
