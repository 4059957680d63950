#!/usr/bin/env python3
"""Write small Blosc1 chunks with c-blosc, and `plain.bin`, the bytes they were made from.

Each chunk decodes to the start of `plain.bin`. Needs python-blosc built with Snappy.
"""

from __future__ import annotations

import random
import struct
from pathlib import Path
from typing import NamedTuple

import blosc

FOLDER = Path(__file__).parent
SHUFFLES = {"noshuffle": blosc.NOSHUFFLE, "shuffle": blosc.SHUFFLE, "bitshuffle": blosc.BITSHUFFLE}


class Case(NamedTuple):
    codec: str
    shuffle: str
    type_size: int
    size: int
    level: int = 5


# c-blosc keeps the block size it is given only where it does not split blocks, as with zstd.
BLOCK_BYTES = 2304
CASES = [
    Case("blosclz", "noshuffle", 1, 24_000, level=9),
    Case("blosclz", "shuffle", 8, 4099),
    Case("lz4", "shuffle", 4, 70_002),
    Case("lz4", "bitshuffle", 8, 4096),
    Case("lz4hc", "shuffle", 3, 4000),
    Case("snappy", "bitshuffle", 4, 6016),
    Case("snappy", "shuffle", 2, 4001),
    Case("zlib", "shuffle", 24, 5000),
    Case("zlib", "bitshuffle", 1, 4096),
    Case("zstd", "bitshuffle", 12, 6000),
    Case("zstd", "bitshuffle", 9, 5189),
    Case("zstd", "shuffle", 4, 6001),
    Case("zstd", "shuffle", 8, 700, level=0),
]


def plain_bytes() -> bytes:
    """Noise, counters and a long run, then the same again, which needs far matches."""
    rng = random.Random(1)
    counters = b"".join(struct.pack("<q", i // 3 + rng.randrange(2)) for i in range(800))
    return ((rng.randbytes(300) + counters + bytes(3000)) * 8)[: max(case.size for case in CASES)]


def main() -> None:
    blosc.set_nthreads(1)
    blosc.set_blocksize(BLOCK_BYTES)
    plain = plain_bytes()
    (FOLDER / "plain.bin").write_bytes(plain)
    for case in CASES:
        # The public function refuses sizes that the type size does not divide.
        chunk = blosc.blosc_extension.compress(
            plain[: case.size], case.type_size, case.level, SHUFFLES[case.shuffle], case.codec
        )
        name = f"{case.codec}-{case.shuffle}-t{case.type_size}" if case.level else "stored"
        (FOLDER / f"{name}.chunk").write_bytes(chunk)


if __name__ == "__main__":
    main()
