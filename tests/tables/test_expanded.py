import pytest

from rankings.tables.columns import Schema
from rankings.tables.reading import open_table

MATRIX = ",Elm - Bad,Elm - Fine,Oak - Bad,Oak - Fine"


def read(saved, *lines):
    path = saved("\n".join(["Respondent ID,Rate,,,", *lines]))
    with open_table(path, Schema({"id": [["respondentid"]]}, [["id"]]), chosen={}) as table:
        return table.header[1:], [cells[1:] for _, cells in table.rows()]


@pytest.mark.parametrize(
    "rows",
    [("1,Bad,,,Fine", "2,,Fine,Bad,", "3,,Fine"), ("1,1,,,2", "2,,2,1,", "3,,2")],
    ids=["words", "numbers"],
)
def test_a_matrix_has_one_column_for_each_of_its_rows(saved, rows):
    assert read(saved, MATRIX, *rows) == (
        ["Rate - Elm", "Rate - Oak"],
        [["Bad", "Fine"], ["Fine", "Bad"], ["Fine", ""]],
    )


def test_a_choice_has_one_column_beside_its_own_words(saved):
    parts = ",1 - Bad,Fair,3 - Fine,Other (please specify)"
    assert read(saved, parts, "1,1 - Bad,,,", "2,,Fair,,Hm") == (
        ["Rate", "Rate - Other (please specify)"],
        [["1 - Bad", ""], ["Fair", "Hm"]],
    )


@pytest.mark.parametrize("rows", [("1,Elm,Oak,,",), ("1,1,,,", "2,,2,,"), ("1,,,,",)])
def test_several_ticks_and_real_ratings_keep_their_columns(saved, rows):
    header, _ = read(saved, ",Elm,Oak,Ash,Yew", *rows)
    assert header == ["Rate - Elm", "Rate - Oak", "Rate - Ash", "Rate - Yew"]
