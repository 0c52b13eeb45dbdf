import gzip
import random
import tarfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from rankings.tables import archives
from rankings.tables.errors import BadFile
from tests.tables.packing import zipped
from tests.tables.refusals import refused

CSV = b"entity,rating\nElm,5\n"
FILES = Path(__file__).with_name("files")
XLSX, ODS = (FILES / "reviews.xlsx").read_bytes(), (FILES / "reviews.ods").read_bytes()
ZIP, GZIP = zipped({"a.csv": CSV}), gzip.compress(CSV, mtime=0)
FLAGS = ZIP.index(b"PK\x01\x02") + 8


@pytest.fixture
def unpack(saved):
    def unpack(content, wanted=""):
        with archives.unpacked(saved(content), wanted) as found, found.document.open("rb") as file:
            return file.read(), found.sheet

    return unpack


@pytest.mark.parametrize("file", [CSV, XLSX, ODS], ids=["csv", "xlsx", "ods"])
def test_the_one_file_comes_out_and_keeps_the_sheet_that_was_asked_for(unpack, file):
    from_a_mac = zipped({"a/": "", "a/b": file, "__MACOSX/a/._b": "x", "a/.DS_Store": "x"})
    for content in (file, gzip.compress(file), from_a_mac):
        assert unpack(content, "2019") == (file, "2019")


def test_one_of_several_files_is_chosen_by_its_name(unpack):
    archive = zipped({"a.csv": "1", "old/a.csv": "2", "old/b.csv": "3", "old/c.xlsx": "4"})
    wanted = ["a.csv", "old/a.csv", "B.CSV", "c.xlsx/2019"]
    found = [(b"1", ""), (b"2", ""), (b"3", ""), (b"4", "2019")]
    assert [unpack(archive, name) for name in wanted] == found
    with refused(BadFile, '"d.csv" names no one file.* holds "a.csv", "old/a.csv".* --sheet'):
        unpack(archive, "d.csv")


REFUSED = {
    "protected by a password": ZIP[:FLAGS] + b"\1" + ZIP[FLAGS + 1 :],
    "damaged": ZIP[:-30],
    "incomplete": GZIP[:-5],
    "holds no file": zipped({"folder/": ""}),
    "holds another archive": zipped({"a.zip": ZIP}),
    "another archive": gzip.compress(tarfile.TarInfo("a.csv").tobuf()),
    "unusual way": zipped({"a.csv": CSV}, zipfile.ZIP_BZIP2),
    "over 1,000 files": zipped(dict.fromkeys(map(str, range(1001)), "")),
    "limit of 1 MB": zipped({"a.csv": b"," * 10**6 + b"\n"}),
    "unpacks to more": gzip.compress(b"," * 10**6 + b"\n"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_archive_that_cannot_be_read_is_refused_with_the_cause(unpack, monkeypatch, cause):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 10**6)
    with refused(BadFile, cause):
        unpack(REFUSED[cause])


@pytest.mark.parametrize("archive", [ZIP, GZIP], ids=["zip", "gz"])
def test_a_changed_byte_never_gives_other_data(unpack, archive):
    chance = random.Random(1)
    for position in range(4, len(archive)):
        damaged = archive[:position] + chance.randbytes(1) + archive[position + 1 :]
        with suppress(BadFile):
            assert unpack(damaged) == (CSV, "")
