"""The framing of a block: a record for the header, one for each chunk, then the index."""

import struct
from collections.abc import Iterable, Iterator

import google_crc32c

from asdf_ncdx._chain import Chain
from asdf_ncdx._errors import NcdxError
from asdf_ncdx._header import Header

SIZE_AND_CRC = struct.Struct(">II")


def encode(header: Header, block: memoryview) -> Iterator[bytes]:
    chain = Chain(header.codecs)
    record = _record(header.to_json())
    yield record
    position = len(record)
    starts = []
    for tile in header.tiles(block):
        record = _record(chain.encode(tile))
        yield record
        starts.append(position)
        position += len(record)
    yield _index(starts)


def decode(pieces: Iterable[bytes], block: memoryview) -> None:
    payload = _Reader(pieces)
    header = Header.parse(payload.record("header"))
    chain = Chain(header.codecs)
    starts = []
    for number, tile in enumerate(header.tiles(block)):
        starts.append(payload.position)
        name = f"chunk {number}"
        chain.decode(payload.record(name), tile, name)
    if payload.rest() != _index(starts):
        raise NcdxError("The ncdx index does not match the records")


def _record(body: bytes) -> bytes:
    return SIZE_AND_CRC.pack(len(body), google_crc32c.value(body)) + body


def _index(starts: list[int]) -> bytes:
    return struct.pack(f">{len(starts)}Q", *starts)


class _Reader:
    """Reads a payload that arrives in pieces of any size."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = iter(pieces)
        self._piece = memoryview(b"")
        self.position = 0

    def record(self, name: str) -> bytes:
        size, crc = SIZE_AND_CRC.unpack(self._read(SIZE_AND_CRC.size, name))
        body = self._read(size, name)
        if google_crc32c.value(body) != crc:
            raise NcdxError(f"ncdx {name} is damaged: its CRC-32C does not match")
        return body

    def rest(self) -> bytes:
        return b"".join([self._piece, *self._pieces])

    def _read(self, size: int, name: str) -> bytes:
        self.position += size
        parts = []
        while size > len(self._piece):
            parts.append(self._piece)
            size -= len(self._piece)
            piece = next(self._pieces, None)
            if piece is None:
                raise NcdxError(f"The ncdx block ends inside {name}")
            self._piece = memoryview(piece)
        parts.append(self._piece[:size])
        self._piece = self._piece[size:]
        return b"".join(parts)
