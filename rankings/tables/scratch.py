"""Temporary files without a name, which the system removes however the process ends."""

import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class Scratch:
    """The bytes of an open file from `start` until `end`."""

    descriptor: int
    start: int
    end: int

    def open(self, mode: Literal["rb"]) -> io.BufferedReader:
        """As with a path, each reader has a position of its own."""
        return io.BufferedReader(_Reader(self), 2**16)


Document = Path | Scratch


@contextmanager
def scratch_file(pieces: Iterable[bytes]) -> Iterator[Scratch]:
    with tempfile.TemporaryFile() as file:
        file.writelines(pieces)
        file.flush()
        yield Scratch(file.fileno(), 0, file.tell())


def size_of(document: Document) -> int:
    with document.open("rb") as file:
        return file.seek(0, os.SEEK_END)


def count_lines(document: Document) -> int:
    with document.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(partial(file.read, 2**20), b""))


class _Reader(io.RawIOBase):
    def __init__(self, scratch: Scratch) -> None:
        self._scratch, self._position = scratch, scratch.start

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._scratch.descriptor

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        start, end = self._scratch.start, self._scratch.end
        position = offset + (start, self._position, end)[whence]
        if position < start:
            raise OSError("A file has nothing before its start.")
        self._position = position
        return position - start

    def readinto(self, buffer: Any) -> int:
        size = max(0, min(len(buffer), self._scratch.end - self._position))
        data = os.pread(self._scratch.descriptor, size, self._position)
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
