import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankings.tables import json_records
from rankings.tables.columns import Schema
from rankings.tables.errors import BadFile
from rankings.tables.reading import open_table
from tests.tables.refusals import refused

SCHEMA = Schema({"entity": [], "rating": []}, [["entity"], ["rating"]])
RECORDS = [
    {"entity": "École", "rating": 5, "by": {"name": None}, "photos": [{"url": "a"}]},
    {"rating": 4.5, "entity": "Elm", "by": {"name": "Sam", "new": True}, "tags": ["a", "b, c", 1]},
]
FORMS = {
    "a list": (json.dumps(RECORDS), ["object 1", "object 2"]),
    "indented": (json.dumps(RECORDS, indent=1), ["line 2", "line 14"]),
    "lines": ("\r\n\r\n".join(map(json.dumps, RECORDS)), ["line 1", "line 3"]),
    "utf-16": (json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"), ["object 1", "object 2"]),
    "wrapped": (
        json.dumps({"entity": "All", "rating": 4, "links": [{"a": 1}], "data": {"all": RECORDS}}),
        ["object 1", "object 2"],
    ),
}


def read(path, *, inherited=False, **options):
    with open_table(path, SCHEMA, chosen={}, **options) as table:
        table.check()
        return {
            table.place(line): {
                key: cell
                for key, cell in zip(table.header, cells, strict=True)
                if inherited or not key.startswith("outer.")
            }
            for line, cells in table.rows()
        }


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_json_gives_the_same_table(saved, form):
    content, (first, second) = FORMS[form]
    assert read(saved(content)) == {
        first: {"entity": "École", "rating": "5", "by.name": "", "by.new": "", "tags": ""},
        second: {"entity": "Elm", "rating": "4.5", "by.name": "Sam", "by.new": "true"}
        | {"tags": 'a; "b, c"; 1'},
    }


def test_lists_are_chosen_like_sheets(saved):
    path = saved(json.dumps({"old": RECORDS[:1], "new": RECORDS[1:]}))
    with refused(BadFile, '"old" and "new" could each be meant. Choose one with --sheet'):
        read(path)
    assert read(path, sheet="new")["line 1"]["entity"] == "Elm"
    pages = saved("\n".join(json.dumps({"page": 1, "rows": [record]}) for record in RECORDS))
    with refused(BadFile, 'or "rows", use --sheet'):
        read(pages)
    assert [row["entity"] for row in read(pages, sheet="rows").values()] == ["École", "Elm"]


def test_an_inner_list_has_the_columns_of_the_object_around_it(saved):
    places = [
        {"name": "Elm", "rows": [{"entity": "a", "rating": 1}, {"entity": "b", "rating": 2}]},
        {"name": "Ash", "rows": []},
        {"rows": [{"entity": "c", "rating": 3}], "name": "O" * 1001},
        {"rows": [{"entity": "d", "rating": 4}]},
    ]
    rows = read(saved(json.dumps(places)), sheet="rows", inherited=True).values()
    assert [row["outer.name"] for row in rows] == ["Elm", "Elm", "O" * 1000, ""]


def test_a_csv_file_may_start_with_a_bracket(saved):
    assert read(saved("[entity],[rating]\nElm,5\n")) == {
        "line 2": {"[entity]": "Elm", "[rating]": "5"}
    }


def test_a_csv_file_may_have_json_in_its_cells(saved):
    assert read(saved('more\tentity\trating\n{"a": 1}\tElm\t5\n')) == {
        "line 2": {"more": '{"a": 1}', "entity": "Elm", "rating": "5"}
    }


REFUSED = {
    "JSON starts on line 2, after": f"```json\n{json.dumps(RECORDS, indent=2)}\n```",
    "JSON starts on line 3, after": f"// May 1, 2024\r\n\r\n{json.dumps(RECORDS[0])}",
    "JSON starts on line 1, after": f"window.data = {json.dumps(RECORDS)};",
    "JSON starts on line 4, after": f"/* Elm,\n Oak */\nReviews\n{json.dumps(RECORDS)}",
    "cut off at line 2": '{"a": 1}\n{"a": ',
    "at line 3.* Write null for NaN": '[\n{"a": 1},\n{"a": NaN}]',
    "no JSON objects": "[[1, 2], [3, 4]]",
    "30 levels": "[" * 100_000,
    "1,000 different keys": json.dumps({str(n): {"rating": 5} for n in range(1001)}),
    "over 1,000 different": "\n".join(json.dumps({str(n): 5}) for n in range(1001)),
    "100 kinds of lists": json.dumps({str(n): [{"rating": 5}] for n in range(101)}),
    "key over 2,000": json.dumps({"k" * 2001: 1}),
    "line 1 has over 9,999": json.dumps({"a": [""] * 10_000}),
    "has over 9,999": '{"a": "' + "x" * 200_000,
    "number that is too long": '{"a": ' + "1" * 5000 + "}",
    "too long to read": '{"a": 1e99999999999999999999}',
    "Line 2 is damaged": '{"a": "é"}\n'.encode() + b'{"a": "\xe9"}',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_json_that_cannot_be_read_is_refused_with_the_cause(saved, monkeypatch, cause):
    monkeypatch.setattr(json_records, "MAX_OBJECT_CHARACTERS", 9999)
    with refused(BadFile, cause):
        read(saved(REFUSED[cause]))


text = st.text('ab é★,"\\\n{}[]')


@settings(max_examples=25)
@given(
    st.lists(st.dictionaries(st.sampled_from("xyz"), text), min_size=1), st.sampled_from([None, 2])
)
def test_whatever_was_dumped_is_read_back(tmp_path_factory, extras, indent):
    path = tmp_path_factory.getbasetemp() / "dumped.json"
    records = [{"entity": "Elm", "rating": "5"} | extra for extra in extras]
    path.write_text(json.dumps(records, indent=indent))
    empty = {key: "" for record in records for key in record}
    assert list(read(path).values()) == [empty | record for record in records]
