"""Which encoding a text file is in."""

import codecs
import re
from dataclasses import dataclass
from itertools import islice

from chardetng_py import detect

from rankings.tables.errors import BadFile, quoted
from rankings.tables.scratch import Document
from reviewsite.hints import Message, use

UTF_8, UTF_16, WESTERN = "UTF-8", "UTF-16", "windows-1252"
SAMPLE_BYTES = 256 * 1024
NOT_TEXT = 'The file is not all text. Save it as "CSV UTF-8" or as a workbook.'

_SHOWN_WORDS = 3
_MARKS = {codecs.BOM_UTF8: UTF_8, codecs.BOM_UTF16_LE: UTF_16, codecs.BOM_UTF16_BE: UTF_16}
# What programs write under these names holds more than Python's codecs of the same names read.
_WIDER_CODECS = {
    "utf-8": "utf-8-sig",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "gbk": "gb18030",
    "big5": "cp950",
}


@dataclass(frozen=True)
class Encoding:
    name: str
    question: Message = ""  # What to ask, if the name is only a guess.

    @property
    def codec(self) -> str:
        codec = codecs.lookup(self.name).name
        return _WIDER_CODECS.get(codec, codec)

    def read(self, data: bytes) -> str:
        return data.decode(self.codec, errors="replace")

    def opening(self, document: Document) -> str:
        """Enough of a file's text to tell its format by."""
        return self.read(_first_bytes(document))


def find_encoding(document: Document, given: str = "") -> Encoding:
    """A byte-order mark settles it, and otherwise the `given` name does."""
    if given:
        _check_name(given)
    start = _first_bytes(document)
    for mark, name in _MARKS.items():
        if start.startswith(mark):
            return Encoding(name)
    if given:
        return Encoding(given)
    lines = _lines_beyond_ascii(document)
    in_utf_8 = sum(line.decode(errors="ignore").encode() == line for line in lines)
    if in_utf_8 * 2 >= len(lines):
        return Encoding(UTF_8)
    if b"\0" in start:
        raise BadFile(NOT_TEXT)
    sample = b"\n".join(lines)
    guess = Encoding(detect(sample))
    # A line of Chinese or Japanese is often valid UTF-8 by chance, but one with a byte to a letter
    # is not. So this file mixes two encodings, and the first line that is not UTF-8 is reported.
    if in_utf_8 and len(guess.read(sample)) == len(sample):
        return Encoding(UTF_8)
    # The detector takes some short Western files for others, so it does not decide alone.
    question = _question(sample, guess)
    return Encoding(guess.name if question else WESTERN, question)


def is_same_encoding(name: str, other: str) -> bool:
    return name == other or Encoding(name).codec == Encoding(other).codec


def _first_bytes(document: Document) -> bytes:
    with document.open("rb") as file:
        return file.read(1000)


def _check_name(name: str) -> None:
    try:
        Encoding(name).read(b"text")
    except (LookupError, ValueError):
        raise BadFile(
            f"There is no encoding {quoted(name)}. Give one like {UTF_8}, {WESTERN} or Shift_JIS."
        ) from None


def _lines_beyond_ascii(document: Document) -> list[bytes]:
    """The first such lines, from all over the file. Plain ASCII says nothing of the encoding."""
    lines: list[bytes] = []
    size = 0
    with document.open("rb") as file:
        while size < SAMPLE_BYTES and (block := file.read(SAMPLE_BYTES)):
            block += file.readline(SAMPLE_BYTES)
            if not block.isascii():
                found = [line for line in block.splitlines() if not line.isascii()]
                lines += found
                size += sum(map(len, found))
    return lines


def _question(sample: bytes, guess: Encoding) -> Message:
    """Empty if the guess reads every word as Windows-1252 does."""
    western = Encoding(WESTERN)
    words = dict.fromkeys(re.findall(rb'[^\s,;"]+', sample))
    differing = (word for word in words if guess.read(word) != western.read(word))
    if not (shown := b", ".join(islice(differing, _SHOWN_WORDS))):
        return ""
    return "The file can be read in two ways.", [
        [f" If it says {quoted(encoding.read(shown))}, ", use("encoding", encoding.name), "."]
        for encoding in (guess, western)
    ]
