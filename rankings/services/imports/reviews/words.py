"""The authors, titles and texts of a file's rows. They wait on disk, being most of its size."""

import tempfile
from array import array

import numpy as np

from rankings.scoring.stars import Ints
from rankings.services.file_fields import WORDS
from rankings.tables.emails import count_emails, mask_emails
from rankings.tables.markup import without_markup

# Reading is quick as long as it stays within one window, or moves on to the next.
WINDOW_BYTES = 48 * 2**20
_PROSE = [list(WORDS).index(name) for name in ("title", "text")]


class Words:
    def __init__(self, *, keeps_markup: bool) -> None:
        self._keeps_markup = keeps_markup
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - It is closed by `close`.
        self._window_start, self._window = 0, b""
        self._emails = array("q")  # For each address, where its row's words are.

    def add(self, *columns: list[str]) -> tuple[Ints, Ints]:
        """Keep a column for each of `WORDS`. Returns where each row's are, and their size."""
        encoded = list(map(str.encode, map("\0".join, zip(*columns, strict=True))))
        sizes = np.fromiter(map(len, encoded), dtype=np.int64)
        starts = self._file.tell() + sizes.cumsum() - sizes
        self._file.write(together := b"".join(encoded))
        if b"@" in together:
            for start, words in zip(starts.tolist(), encoded, strict=True):
                self._emails.extend([start] * count_emails(words.decode()))
        return starts, sizes

    def count_emails(self, starts: Ints) -> int:
        """How many addresses `read` masks in these rows."""
        return int(np.isin(self._emails, starts).sum())

    def read(self, start: int, size: int) -> list[str]:
        """A row's words as they may be published."""
        together = mask_emails(self._read(start, size))
        words = together.split("\0")
        if ("<" in together or "&" in together) and not self._keeps_markup:
            for position in _PROSE:
                words[position] = without_markup(words[position])
        return words

    def read_with_markup(self, start: int, size: int) -> list[str]:
        return mask_emails(self._read(start, size)).split("\0")

    def read_unmasked(self, start: int, size: int) -> list[str]:
        return self._read(start, size).split("\0")

    def _read(self, start: int, size: int) -> str:
        offset = start - self._window_start
        if offset < 0 or offset + size > len(self._window):
            offset = start % WINDOW_BYTES
            self._window_start, self._window = self._file.seek(start - offset), b""
            self._window = self._file.read(max(WINDOW_BYTES, offset + size))
        return self._window[offset : offset + size].decode()

    def close(self) -> None:
        self._file.close()
