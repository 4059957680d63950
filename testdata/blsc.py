"""The block label `blsc` for Python asdf: Blosc 1 chunks, each after its big-endian length.

The benchmarks use it as Python's best case, so it decodes straight into the output array.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import asdf
import blosc
import numpy as np

PREFIX_BYTES = 4
HEADER_BYTES = 16
CHUNK_BYTES = 4 << 20
BLOCK_BYTES = 512 << 10
FILTERS = {"none": blosc.NOSHUFFLE, "shuffle": blosc.SHUFFLE, "bitshuffle": blosc.BITSHUFFLE}


class PieceReader:
    """Hands out exact byte counts from a sequence of pieces of any size."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = iter(pieces)
        self._rest = memoryview(b"")
        self._staging = np.empty(0, np.uint8).data

    def at_end(self) -> bool:
        while not self._rest:
            piece = next(self._pieces, None)
            if piece is None:
                return True
            self._rest = memoryview(piece).cast("B")
        return False

    def take(self, count: int) -> memoryview:
        """Return the next `count` bytes, valid until the following call."""
        if count <= len(self._rest):
            taken, self._rest = self._rest[:count], self._rest[count:]
            return taken
        if count > len(self._staging):
            self._staging = np.empty(count + count // 4, np.uint8).data
        filled = 0
        while filled < count:
            if self.at_end():
                raise ValueError("blsc block ends in the middle of a chunk")
            step = min(count - filled, len(self._rest))
            self._staging[filled : filled + step] = self._rest[:step]
            self._rest = self._rest[step:]
            filled += step
        return self._staging[:count]


def chunks(payload: Iterable[bytes]) -> Iterator[memoryview]:
    """The chunks of a block, each valid until the next is asked for."""
    reader = PieceReader(payload)
    while not reader.at_end():
        yield reader.take(int.from_bytes(reader.take(PREFIX_BYTES), "big"))


def decoded_size(chunk: bytes | memoryview) -> int:
    if len(chunk) < HEADER_BYTES:
        raise ValueError("blsc chunk is shorter than its header")
    return int.from_bytes(chunk[4:8], "little")


class BlscCompressor(asdf.extension.Compressor):  # type: ignore[misc]
    label = b"blsc"

    def compress(
        self,
        data: memoryview,
        *,
        chunk_bytes: int = CHUNK_BYTES,
        block_bytes: int = BLOCK_BYTES,
        typesize: int = 1,
        shuffle: str = "shuffle",
    ) -> Iterator[bytes]:
        raw = np.frombuffer(data, np.uint8).data
        blosc.set_blocksize(block_bytes)
        for start in range(0, len(raw), chunk_bytes):
            chunk = blosc.compress(
                raw[start : start + chunk_bytes],
                typesize=typesize,
                clevel=1,
                shuffle=FILTERS[shuffle],
                cname="zstd",
            )
            yield len(chunk).to_bytes(PREFIX_BYTES, "big")
            yield chunk

    def decompress(self, data: Iterable[bytes], out: memoryview, **_: Any) -> int:
        target = np.frombuffer(out, np.uint8)
        written = 0
        for chunk in chunks(data):
            # decompress_ptr does not know the size of its target.
            if decoded_size(chunk) > target.size - written:
                raise ValueError("blsc chunk decodes past the end of the block")
            written += blosc.decompress_ptr(chunk, target.ctypes.data + written)
        return written


class BlscExtension(asdf.extension.Extension):  # type: ignore[misc]
    extension_uri = "asdf://example.org/extensions/blsc-1.0.0"
    compressors = (BlscCompressor(),)


def register() -> None:
    """Teach asdf the label, on one thread: more would shuffle the order of a chunk's blocks."""
    asdf.get_config().add_extension(BlscExtension())
    blosc.set_nthreads(1)
