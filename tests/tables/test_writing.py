import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.formulas import guard, unguard
from rankings.tables.writing import csv_chunks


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
