import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.formulas import guard, unguard
from rankings.tables.writing import csv_cells, csv_chunks, csv_pair


def test_text_that_would_run_is_guarded_and_numbers_are_not():
    text = "".join(csv_chunks(["a"], [["=1+1", "+x", "-x", "@x", "\tx", "'tis", -1, None]]))
    assert text == "a\r\n'=1+1,'+x,'-x,'@x,'\tx,'tis,-1,\r\n"


def test_a_long_table_comes_in_pieces_that_join_up():
    rows = [[str(number), "x" * 100] for number in range(2000)]
    chunks = list(csv_chunks(["a", "b"], rows))
    assert len(chunks) > 1
    assert list(csv.reader(io.StringIO("".join(chunks))))[1:] == rows


@given(st.text("'=+-@\t\r a", max_size=5))
def test_guarding_is_safe_and_can_be_undone(text):
    assert not guard(text).lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
    assert unguard(guard(text)) == text


@given(
    st.lists(
        st.none() | st.integers() | st.floats() | st.text("'=-＋\t\r\n\", aé_1", max_size=4),
        min_size=2,
        max_size=4,
    )
)
def test_a_row_written_beforehand_is_what_the_csv_module_writes(cells):
    assert list(csv_chunks(["a"], [csv_cells(cells)])) == list(csv_chunks(["a"], [cells]))


@given(st.lists(st.text("'=-\t\r\n\", aé_1", max_size=3), min_size=2, max_size=2))
def test_so_is_a_pair(cells):
    assert list(csv_chunks(["a"], [csv_pair(*cells)])) == list(csv_chunks(["a"], [cells]))
