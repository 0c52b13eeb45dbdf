from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.address_columns import find_address_columns
from rankings.tables.addresses import read_addresses
from rankings.tables.errors import BadFile
from rankings.tables.scratch import scratch_file

THREE = ["ann@example.com", "bo@example.com", "cy@example.com"]


def read(text, encoding="utf-8"):
    with scratch_file([text.encode(encoding)]) as document:
        return {name: read_addresses(text) for name, text in find_address_columns(document).items()}


@pytest.mark.parametrize(
    "text",
    [
        "ann@example.com\nbo@example.com\ncy@example.com",
        "\ufeffE-mail\r\nAnn@Example.COM\r\n\r\n bo@example.com\u200b \r\nmailto:cy@example.com",
        "ann@example.com; bo@example.com, cy@example.com;",
        "ann@example.com bo@example.com\u00a0cy@example.com.",
        '"Lee, Ann" <ann@example.com>; Bo O’Hara <bo@example.com>; Day, Cy <cy@example.com>',
        '"Lee, Ann" <ann@example.com>\n<bo@example.com>\ncy@example.com (Cy Day)',
        "'ann@example.com' <ann@example.com> Bo <bo@example.com>\n[cy@example.com]",
        "Ann,ann@example.com,@ann\nBo,bo@example.com,\nCy,cy@example.com,@cy",
        "sep=;\nName;Courriel\nLee, Ann;ann@example.com\nBo;bo@example.com\nCy;cy@example.com",
        "Saved by it@example.com\n\nId\tEmail\n1\tann@example.com\n2\tbo@example.com\nId\tEmail\n"
        "3\tcy@example.com",
        'Family,Emails\nLee,"ann@example.com\nbo@example.com"\nDay,cy@example.com',
    ],
)
def test_a_list_as_people_save_it(text):
    [found] = read(text).values()
    assert (found.addresses, found.faults) == (THREE, [])


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding(encoding):
    assert read("Zoé;ann@école.example", encoding)[""].addresses == ["ann@xn--cole-9oa.example"]


def test_a_workbook_is_read_without_its_hidden_sheet_and_keeps_its_row_numbers():
    columns = find_address_columns(Path(__file__).with_name("files") / "addresses.xlsx")
    found = read_addresses(columns.pop('Sheet "Class"'))
    assert (columns, found.addresses) == ({}, ["ann@example.com", "cy@example.com"])
    assert found.faults == ['Line 5: "2, Bo" is not an email address.']


def test_two_columns_of_addresses_are_kept_apart():
    found = read("Pupil email,Tutor\nann@example.com,t@example.com\nbo@example.com,t@example.com")
    assert {name: each.addresses for name, each in found.items()} == {
        'column 1 ("Pupil email")': ["ann@example.com", "bo@example.com"],
        'column 2 ("Tutor")': ["t@example.com"],
    }


def test_one_mailbox_counts_once():
    found = read_addresses("a+1@x.org A@x.org a+2@x.org b.o@gmail.com bo@googlemail.com b.o@x.org")
    assert (found.addresses, found.repeats) == (["a+1@x.org", "b.o@gmail.com", "b.o@x.org"], 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ann.example.com", "is not an email address"),
        ("ann@example", "is not an email address"),
        ("ann@@example.com", "is not an email address"),
        ("ann..lee@example.com", "is not an email address"),
        ("ann lee@example.com", "has a space in it"),
        ("zoé@example.com", "has a letter before the @"),
    ],
)
def test_a_bad_line_is_named_and_nothing_of_it_is_mailed(line, cause):
    found = read(f"{line}\n\nbo@example.com\n{line}")[""]
    assert found.addresses == ["bo@example.com"]
    assert [fault.partition(f'"{line}" {cause}')[0] for fault in found.faults] == [
        "Line 1: ",
        "Line 4: ",
    ]


def test_too_many_lines_are_refused():
    with pytest.raises(BadFile, match="more than 50,000 lines"):
        read("\n" * 50_000 + "ann@example.com")


@given(st.lists(st.sampled_from(["ann", "@example.com", *'@<>",; \r\n\0é.()'])).map("".join))
def test_what_is_read_is_read_again_alike_and_is_safe_in_a_header(text):
    addresses = read_addresses(text).addresses
    assert read_addresses("\n".join(addresses)).addresses == addresses
    assert not set("".join(addresses)) & set('<>",; \r\n\0é')
