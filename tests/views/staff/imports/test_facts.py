from rankings.models import Fact
from tests.factories import run_jobs

FILE = 'Name,Avg cost,Done,Code\nElm,"9,100",0.88,1\nOak,"12,000",0.5,2\nAsh,ask us,0.7,2\n'
TICKED = {f"column_{number}": "fact:" for number in (1, 2, 3)} | {
    "label_1": "Net price",
    "format_1": "money",
    "format_2": "share",
    "format_3": "choice",
    "source": "Census",
    "year": "2022-23",
}


def test_an_editor_loads_exports_and_undoes_facts(pages):
    assert "Set at least one column to a fact." in pages.preview(FILE, "facts")
    assert '"last" is not a year' in pages.preview(FILE, "facts", **TICKED | {"year": "last"})
    assert "is 9100 with “Decimal mark” set to point" in pages.preview(FILE, "facts", **TICKED)

    preview = pages.preview(FILE, "facts", **TICKED, decimal="point")
    assert "$9,100 to $12,000" in preview
    assert "50% to 88%" in preview
    assert "ask us" in pages.bad_rows()
    assert not Fact.objects.exists()

    pages.post("load", skip_invalid="")
    run_jobs()
    assert list(Fact.objects.values_list("label", "kind", "format", "source")) == [
        ("Net price", "number", "money", "Census"),
        ("Done", "number", "share", "Census"),
        ("Code", "choice", "plain", "Census"),
    ]
    export = pages.client.get("/staff/exports/colleges/facts.csv").getvalue().decode("utf-8-sig")
    assert export.splitlines()[0] == "entity_id,entity,year,fact:net-price,fact:done,fact:code"
    assert export.splitlines()[1].endswith(",Elm,2023,9100,0.88,'1")

    pages.post("undo")
    run_jobs()
    assert not Fact.objects.exists()
