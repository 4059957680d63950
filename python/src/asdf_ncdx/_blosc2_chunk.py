"""Decodes a Blosc2 chunk, around the cases that c-blosc2 gets wrong without an error."""

import re
import struct
from typing import Any

import blosc2
import numcodecs
import numpy as np

HEADER = struct.Struct("<BxBB3i")
EXTENSION = struct.Struct("<6s2x6sxB")
STORED = 0x02
EXTENDED = 0x05
ZEROS, UNINITIALISED = 1, 4
DELTA, BYTEDELTA = 3, 35
LIBRARY = tuple(map(int, re.findall(r"\d+", blosc2.blosclib_version)[:3]))


def decode_chunk(chunk: np.ndarray) -> Any:
    if len(chunk) < HEADER.size:
        raise ValueError(f"a Blosc2 chunk of {len(chunk)} bytes has no whole header")
    version, flags, type_size, size, block_size, length = HEADER.unpack_from(chunk.data)
    extended = flags & EXTENDED == EXTENDED
    if length != len(chunk) or (extended and length < HEADER.size + EXTENSION.size):
        raise ValueError(f"a Blosc2 chunk of {len(chunk)} bytes claims to have {length}")
    if size == 0:
        return b""
    if version <= 2:
        # c-blosc2 drops the last bytes of some bit-shuffled Blosc1 blocks.
        return numcodecs.Blosc().decode(chunk)
    if extended:
        filters, metas, more_flags = EXTENSION.unpack_from(chunk.data, HEADER.size)
        special = more_flags >> 4 & 7
        if special in (ZEROS, UNINITIALISED):
            return np.zeros(size, np.uint8)
        if not special and not flags & STORED:
            used = [pair for pair in zip(filters, metas, strict=True) if pair[0]]
            _check_filters(used, type_size, size, block_size)
    return blosc2.decompress2(chunk, nthreads=1)


def _check_filters(used: list[tuple[int, int]], type_size: int, size: int, block_size: int) -> None:
    for position, (code, meta) in enumerate(used):
        width = meta or type_size or 1
        if code == DELTA and position > 0:
            _require((3, 0, 2), "delta after another filter")
        elif code == BYTEDELTA and (size % width or min(size, block_size) % width):
            _require((3, 3, 2), "bytedelta on a part of an element")


def _require(release: tuple[int, ...], feature: str) -> None:
    if release > LIBRARY:
        raise ValueError(
            f"a Blosc2 chunk with {feature} needs c-blosc2 {'.'.join(map(str, release))} or later"
        )
