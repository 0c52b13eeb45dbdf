import csv
import io
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.management.wording import for_the_terminal
from rankings.tables import encodings, reading, workbooks
from rankings.tables.columns import Schema
from rankings.tables.errors import BadFile
from rankings.tables.reading import open_table
from tests.tables.refusals import refused

FILES = Path(__file__).with_name("files")
SCHEMA = Schema({"entity": [], "rating": [["stars"]], "text": []}, [["entity"], ["rating"]])
WORDS = 'Said "great", twice;\nand left'
ROWS = [("École Élan", "5", WORDS), ("Elm", "4", "It’s £5")]
QUOTED = '"Said ""great"", twice;\nand left"'
CLEAN = f"entity,rating,text\nÉcole Élan,5,{QUOTED}\nElm,4,It’s £5\n"


def read(path, **options):
    with open_table(path, SCHEMA, chosen={}, **options) as table:
        table.check()
        rows = list(table.rows())
        assert list(table.misshapen(rows)) == []
        positions = [
            table.match.positions[f] for f in SCHEMA.synonyms if f in table.match.positions
        ]
        return [tuple(cells[i].strip() for i in positions) for _, cells in rows]


FORMS = {
    "clean": CLEAN,
    "semicolons": f"entity;rating;text\nÉcole Élan;5;{QUOTED}\nElm;4;It’s £5\n",
    "tabs": f"entity\trating\ttext\nÉcole Élan\t5\t{QUOTED}\nElm\t4\tIt’s £5\n",
    "sep line": f"sep=^\nentity^rating^text\nÉcole Élan^5^{QUOTED}\nElm^4^It’s £5\n",
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title": "Our survey, spring; 2020\n\n" + CLEAN,
    "notes": "Entity,All\nExported,2020-01-01\n" + CLEAN,
    "empty rows": "\n,,\n" + CLEAN.replace("Elm", "\n  \n,,\nElm") + ",,\n\n",
    "empty columns": f",entity,,rating,text,\n,École Élan,,5,{QUOTED},\n,Elm,,4,It’s £5,\n",
    "extra columns": f"x,text,rating,entity\n1,{QUOTED},5,École Élan\n2,It’s £5,4,Elm\n",
    "spaces": f' entity , rating ,text \n"École Élan" , 5 , {QUOTED} \n Elm ,4 , It’s £5 \n',
    "header's case": CLEAN.replace("entity,rating,text", "ENTITY,Stars,_Text"),
    "two files joined": CLEAN.replace("Elm", "entity,rating,text\nElm"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_csv_reads_like_the_clean_one(saved, form):
    assert read(saved(FORMS[form])) == ROWS


@pytest.mark.parametrize("name", ["reviews.xlsx", "reviews.xls", "reviews.ods", "untidy.xlsx"])
def test_a_workbook_reads_like_csv_even_when_named_so(saved, name):
    with open_table(saved((FILES / name).read_bytes()), SCHEMA, chosen={}) as table:
        assert [cells[-5:] for _, cells in table.rows()] == [
            ["123", "École Élan", "5", "2018-07-31", WORDS],
            ["00124", "Elm", "4", "2019-01-02T14:05:00", "It’s £5"],
        ]


def test_rows_have_the_numbers_that_an_editor_or_a_spreadsheet_shows(saved):
    for path, lines in [(saved("Title\n\n" + CLEAN), [4, 6]), (FILES / "untidy.xlsx", [5, 7])]:
        with open_table(path, SCHEMA, chosen={}) as table:
            assert [line for line, _ in table.rows()] == lines


def test_of_two_fitting_sheets_one_must_be_chosen():
    with open_table(FILES / "two-years.xlsx", SCHEMA, chosen={}) as table:
        assert list(map(for_the_terminal, table.match.problems)) == [
            'The sheets "2018" and "2019" could each be meant. Choose one with --sheet.'
        ]
    assert read(FILES / "two-years.xlsx", sheet="2019") == ROWS[1:]
    with pytest.raises(BadFile, match=r'no sheet "2020". The sheets are "2018", "2019"'):
        read(FILES / "two-years.xlsx", sheet="2020")


def test_a_workbooks_errors_and_lost_digits_stay_visible():
    with open_table(FILES / "odd-cells.xlsx", SCHEMA, chosen={"entity": "entity_id"}) as table:
        assert [cells for _, cells in table.rows()] == [["1.23456789012346E+18", "#N/A"]]


@pytest.mark.parametrize("name", ["Zoë", "€", "Ü", "coding: cp1252 ½", "Hyvä ääni, päättää"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_few_letters_settle_the_encoding_however_late(saved, monkeypatch, name, encoding):
    monkeypatch.setattr(encodings, "SAMPLE_BYTES", 64)
    for padding in range(100, 164, 7):
        text = f"entity;rating\n{'x' * padding};1\n{name};5\n"
        assert read(saved(text.encode(encoding)))[-1] == (name, "5")


@pytest.mark.parametrize(
    ("name", "codec", "encoding"),
    [
        ("Szkoła Łąkowa w Łodzi", "cp1250", "windows-1250"),
        ("Средняя школа", "cp1251", "windows-1251"),
        ("Işık İlköğretim Okulu", "cp1254", "windows-1254"),
        ("さくら小学校①", "cp932", "Shift_JIS"),
    ],
)
def test_another_encoding_is_asked_about_with_a_word_both_ways(saved, name, codec, encoding):
    path, word = saved(f"entity,rating\n{name},5\n".encode(codec)), name.split()[0]
    with refused(BadFile, f'"{word}.*", use --encoding {encoding}\\.') as caught:
        read(path)
    assert word.encode(codec).decode("cp1252", "replace")[:3] in str(caught.value)
    assert read(path, encoding=encoding) == [(name, "5")]


def test_letters_far_down_count_although_the_first_ones_look_western(saved):
    text = "entity,rating\nKraków,5\n" + "Elm,1\n" * 50_000 + "Szkoła Łąkowa w Gdańsku,4\n"
    with refused(BadFile, "--encoding windows-1250"):
        read(saved(text.encode("cp1250")))


def test_a_given_encoding_settles_all_but_a_byte_order_mark(saved):
    assert read(saved(CLEAN.encode("utf-16-le")), encoding="utf-16-le") == ROWS
    assert read(saved(CLEAN.encode("mac_roman")), encoding="macintosh") == ROWS
    assert read(saved(CLEAN.encode("utf-8-sig")), encoding="windows-1250") == ROWS


@pytest.mark.parametrize("encoding", ["polish", "base64", "idna", "ascii", "utf-16", "utf-32"])
def test_an_encoding_that_cannot_read_the_file_is_refused(saved, encoding):
    with pytest.raises(BadFile, match=r"no encoding|is damaged, or not in"):
        read(saved(CLEAN), encoding=encoding)


def test_a_merged_cell_holds_for_all_its_rows_and_a_hidden_sheet_is_passed_over():
    def places(**options):
        schema = Schema({"name": [], "city": []}, [["name"]])
        with open_table(FILES / "merged.xlsx", schema, chosen={}, **options) as table:
            table.check()
            return [cells[1] for _, cells in table.rows()]

    assert places() == ["Northby", "Northby", "Southby"]
    assert places(sheet="old") == ["Oldtown"]


def test_merged_cells_of_an_ods_file_are_found_beside_empty_rows_and_columns(saved):
    def row(*cells, attributes=""):
        margin = '<table:table-cell table:number-columns-repeated="2"/>'
        return f"<table:table-row {attributes}>{margin}{''.join(cells)}</table:table-row>"

    def cell(text, rows=1):
        attributes = f'office:value-type="string" table:number-rows-spanned="{rows}"'
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    covered = "<table:covered-table-cell/>"
    rows = [
        row(attributes='table:number-rows-repeated="3"'),
        row(cell("entity"), cell("rating"), cell("text")),
        row(cell("Elm", rows=3), cell(5, rows=2), cell("a")),
        row(covered, covered),  # It only makes the row above it taller.
        row(covered, cell(4), cell("b", rows=2)),
        row(cell("Oak"), cell(3), covered),
    ]
    packed = io.BytesIO()
    with zipfile.ZipFile(FILES / "reviews.ods") as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "content.xml":
                content = re.sub(
                    "(?s)<table:table-row.*</table:table-row>", "".join(rows), content.decode()
                )
            new.writestr(name, content)
    assert read(saved(packed.getvalue())) == [
        ("Elm", "5", "a"),
        ("Elm", "4", "b"),
        ("Oak", "3", "b"),
    ]


def test_a_given_header_row_overrides_the_guess_however_far_down(saved):
    path = saved("entity,rating,text\n" + "Old,1,\n" * 40 + "\nrating;entity\n5;Elm\n")
    assert read(path, header_row=43) == [("Elm", "5")]
    for line in (42, 45):
        with pytest.raises(BadFile, match=f"no row on line {line}"):
            read(path, header_row=line)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("entity,rating\nCafé,5\n".encode() + "Café,4\n".encode("cp1252"), "Line 3 is damaged"),
        (b"entity,rating\n" + b"Caf\xe9,4\n" * 3 + "Café,5\n".encode(), "is damaged"),
        (CLEAN.encode("utf-16-le"), "not all text"),
        (CLEAN.encode("utf-16")[:-1], "is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\x81", "not all text"),
        ('entity,rating,text\nElm,5,"Fine\nOak,4,Good\n', "Line 2 has a quotation mark"),
        ('entity,rating,text\nElm,5,"Fine\nOak,4,"Good"\n', "Line 2 has a quotation mark"),
        ("entity,rating\nElm," + "5" * 200_000, "Line 2 has a cell of more than 131,072"),
        ("entity,rating\n" + "," * 2_000_000, "Line 2 is over the limit"),
        ((FILES / "reviews.xlsx").read_bytes()[:2000], "cannot be opened"),
        ((FILES / "stray-cell.xlsx").read_bytes(), "stray cell"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_rightly_is_refused(saved, content, message):
    with pytest.raises(BadFile, match=message):
        read(saved(content))


def test_another_encoding_far_down_is_refused_with_its_line(saved, monkeypatch):
    monkeypatch.setattr(encodings, "SAMPLE_BYTES", 32)
    content = "entity,rating\nCafé,5\n".encode() + b"Elm,1\n" * 50 + b"Caf\xe9,4\n"
    with pytest.raises(BadFile, match="Line 53 is damaged"):
        read(saved(content))


@pytest.mark.parametrize(
    ("row", "message"),
    [("Elm,5,Good, really", 'ending in "really"'), ('Elm,5,"Good" school', "out of place")],
)
def test_a_row_whose_cells_may_have_slipped_is_bad(saved, row, message):
    with open_table(saved(f"entity,rating,text\n{row}\nOak,4,\n"), SCHEMA, chosen={}) as table:
        [(line, fault)] = table.misshapen(list(table.rows()))
    assert line == 2
    assert message in fault


def test_sizes_past_the_limits_are_refused_before_reading(saved, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 10**6)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2 * 10**6)
    with pytest.raises(BadFile, match=r"unpacks to 2 MB. The limit is 1 MB"):
        read(saved(packed.getvalue()))
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 10**6)
    with pytest.raises(BadFile, match=r"has 2 MB. The limit is 1 MB"):
        read(saved("x" * 2 * 10**6))


cell = st.text('ab é★,;\t|"\n', min_size=1).filter(lambda text: text == text.strip())


@given(
    st.lists(st.tuples(cell, cell, cell), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_csv_writer_wrote_is_read_back(
    tmp_path_factory, rows, delimiter, encoding, quoting
):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([SCHEMA.synonyms, *rows])
    assert read(path) == rows
