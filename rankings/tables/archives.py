"""Takes a file out of a zip or gz archive."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import PurePosixPath
from typing import IO

from rankings.tables.errors import BadFile, quoted
from rankings.tables.reading import MAX_FILE_BYTES, check_file_size
from rankings.tables.scratch import Document, scratch_file, size_of
from reviewsite.hints import Message, option

MAX_FILES = 1000

_ZIP, _GZIP = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b\x08"
_TAR, _TAR_OFFSET = (b"ustar\0", b"ustar  \0"), 257
_PARTS_OF_WORKBOOKS = {"[content_types].xml", "xl/workbook.xml", "mimetype", "content.xml"}
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
_LISTED_FILES = 30
_UNPACK_IT = "Unpack it yourself, and import the file in it."


class WhichFile(BadFile):
    """An archive holds several files, and none of them was chosen."""

    def __init__(self, names: list[str], *cause: Message) -> None:
        more = ", …" if len(names) > _LISTED_FILES else ""
        listed = ", ".join(quoted(name, most=200) for name in names[:_LISTED_FILES])
        choose = f"The archive holds {listed}{more}. Choose one with "
        super().__init__(cause, choose, option("sheet"), ".")
        self.names = names


@dataclass
class Unpacked:
    """Among several files, a table is called FILE, or FILE/SHEET if that has sheets."""

    document: Document
    sheet: str  # The one that is wanted of it.
    name: str = ""  # Only if it is one of several.
    names: list[str] = field(default_factory=list)

    def name_of(self, sheet: str) -> str:
        return "/".join(filter(None, [self.name, sheet]))


@contextmanager
def unpacked(document: Document, wanted: str = "") -> Iterator[Unpacked]:
    """The file in an archive. Any other file is given back as it is."""
    check_file_size(size_of(document))
    found = Unpacked(document, wanted)
    with ExitStack() as stack:
        file = stack.enter_context(document.open("rb"))
        try:
            if packed := _open_packed(file, found):
                with packed:
                    found.document = stack.enter_context(scratch_file(_within_limit(packed)))
                if _is_archive(found.document):
                    raise BadFile(f"The archive holds another archive. {_UNPACK_IT}")
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, ValueError):
            raise BadFile(
                "The file cannot be opened, because it is damaged or incomplete. "
                "Download or save it again."
            ) from None
        except NotImplementedError:
            raise BadFile(f"The archive is packed in an unusual way. {_UNPACK_IT}") from None
        yield found


def _open_packed(file: IO[bytes], found: Unpacked) -> IO[bytes] | BufferedIOBase | None:
    """Note in `found` which of several files it is."""
    start = file.read(4)
    file.seek(0)
    if start.startswith(_GZIP):
        return gzip.GzipFile(fileobj=file, mode="rb")
    if not start.startswith(_ZIP) or _is_workbook(archive := zipfile.ZipFile(file)):
        return None
    members = {each.filename: each for each in archive.infolist() if _is_content(each)}
    if not members:
        raise BadFile("The archive holds no file.")
    if len(members) > MAX_FILES:
        raise BadFile(f"The archive holds over {MAX_FILES:,} files. {_UNPACK_IT}")
    if len(members) > 1:
        found.names = list(members)
        found.name, found.sheet = _choose(found.names, found.sheet)
    member = members[found.name or min(members)]
    if member.flag_bits & 1:
        raise BadFile(f"The archive is protected by a password. {_UNPACK_IT}")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError  # Python unpacks the others with no limit on memory.
    if member.header_offset < 0:
        raise zipfile.BadZipFile
    _check_unpacked_size(member.file_size)
    return archive.open(member)


def _choose(names: list[str], wanted: str) -> tuple[str, str]:
    """The file and its sheet. A file's folder may be left out where its own name is enough."""
    if not wanted:
        raise WhichFile(names)
    file, _, sheet = wanted.rpartition("/")
    for name, rest in ((wanted, ""), (file, sheet)):
        ending = f"/{name}".casefold()
        fitting = [each for each in names if f"/{each}".casefold().endswith(ending)]
        if name in names or len(fitting) == 1:
            return name if name in names else fitting[0], rest
    raise WhichFile(
        names, f"{quoted(wanted)} names no one file. For a sheet of a workbook, write FILE/SHEET. "
    )


def _within_limit(packed: IO[bytes] | BufferedIOBase) -> Iterator[bytes]:
    size = 0
    while piece := packed.read(2**20):
        size += len(piece)
        _check_unpacked_size(size)
        yield piece


def _check_unpacked_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadFile(
            f"The file unpacks to more than the limit of {MAX_FILE_BYTES // 10**6:,} MB. "
            "Split it, and import each part."
        )


def _is_content(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename.lower().replace("\\", "/"))
    is_folder = member.filename.endswith(("/", "\\"))
    return not (is_folder or path.name.startswith(".") or _CLUTTER.intersection(path.parts))


def _is_workbook(archive: zipfile.ZipFile) -> bool:
    return any(name.lower() in _PARTS_OF_WORKBOOKS for name in archive.namelist())


def _is_archive(document: Document) -> bool:
    with document.open("rb") as file:
        start = file.read(512)
        if start.startswith(_ZIP):
            return not _is_workbook(zipfile.ZipFile(file))
    return start.startswith(_GZIP) or start.startswith(_TAR, _TAR_OFFSET)
