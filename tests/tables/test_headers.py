import pytest

from rankings.tables.columns import Schema
from rankings.tables.reading import open_table

SCHEMA = Schema({"rating": []}, [["rating"]])
IDS = '{"ImportId":"a"},{"ImportId":"b"}'


@pytest.mark.parametrize(
    ("header", "titles"),
    [
        ("Respondent ID,Rating\n,Response", ["Respondent ID", "Rating"]),
        ("Rating,Why?\nResponse,Open-Ended Response", ["Rating", "Why?"]),
        ("Start Date,Rate\n,Elm,Oak", ["Start Date", "Rate - Elm", "Rate - Oak"]),
        ("End Date,Rate,Unnamed: 2\n,Elm,Oak", ["End Date", "Rate - Elm", "Rate - Oak"]),
        (
            "Respondent ID,Start Date,End Date,Rate,\n,,,1,2",
            ["Respondent ID", "Start Date", "End Date", "Rate - 1", "Rate - 2"],
        ),
        ("RecordedDate,Q1\nRecorded Date,Rating", ["Recorded Date", "Rating"]),
        (f"Q1,Q2\nWhich?,Rating\n{IDS}", ["Which?", "Rating"]),
        (f"Which?,Rating\n{IDS}", ["Which?", "Rating"]),
        ("Our survey,,\nRating,Response", ["Rating", "Response"]),
    ],
)
def test_every_row_of_a_header_is_set_aside_also_in_files_that_were_joined(saved, header, titles):
    body = header.removeprefix("Our survey,,\n")
    with open_table(saved(f"{header}\n1,5\n{body}\n2,4\n"), SCHEMA, chosen={}) as table:
        assert table.header == titles
        assert [cells[:2] for _, cells in table.rows()] == [["1", "5"], ["2", "4"]]


@pytest.mark.parametrize(
    "content",
    [
        "entity,rating,text\nElm,Good,Response",
        "Respondent ID,entity,rating\n,Elm,Good",
        "Respondent ID,entity,rating,\n,Elm,Good,a note",
        "Respondent ID,rating,\n,5,a note",
        "Start Date,entity,rating,text\n,Elm,5,Response",
        "rating,,text,\nGood,x,Fine,y",
        "School,rating\nSchool,Good",
    ],
)
def test_a_row_of_answers_is_never_taken_for_the_header(saved, content):
    with open_table(saved(content), SCHEMA, chosen={}) as table:
        assert [line for line, _ in table.rows()] == [2]


@pytest.mark.parametrize(
    ("name", "position"),
    [("Course", 1), ("Response", 1), ("the room", 4), ("Rate - Overall", 3), ("Rate", None)],
)
def test_a_column_goes_by_any_header_that_is_its_alone(saved, name, position):
    path = saved("Respondent ID,Course,,Rate,\n,Response,Other,Overall,The room\n1,Art,,5,4\n")
    with open_table(path, SCHEMA, chosen={"rating": name}) as table:
        assert table.match.positions.get("rating") == position
