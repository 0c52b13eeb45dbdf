"""An import's files, kept in the database so that every web server and worker has them."""

import zlib
from collections.abc import Iterable, Iterator

from rankings.models import Import, ImportChunk

CHUNK_BYTES = 2 * 2**20


def store_file(record: Import, part: ImportChunk.Part, pieces: Iterable[bytes]) -> None:
    record.chunks.filter(part=part).delete()
    for piece in pieces:
        add_piece(record, part, piece)


def add_piece(record: Import, part: ImportChunk.Part, piece: bytes) -> None:
    record.chunks.create(part=part, data=zlib.compress(piece, level=1))


def read_file(record: Import, part: ImportChunk.Part) -> Iterator[bytes]:
    for pk in record.chunks.filter(part=part).order_by("pk").values_list("pk", flat=True):
        yield zlib.decompress(ImportChunk.objects.get(pk=pk).data)
