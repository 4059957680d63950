"""Reads a 5 GiB array in a 128 MiB heap; writes and recompresses one in 256 MiB. Not timed."""

import hashlib
import json
import math
import os
import struct
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import asdf
import blosc
import numpy as np

from blsc import BlscCompressor, chunks
from reading import BLOCK_MAGIC
from timing import CLI, in_jvm, output_of, scratch_beside
from workloads import MIB, SEED, scaled

# Two-byte elements, so that their number passes 2^31 as well.
SLAB_SHAPE = (2048, 1024)
SLABS = 1280
CORNER = 3
READING_HEAP = "128m"
WRITING_HEAP = "256m"
TREE = """\
#ASDF 1.0.0
#ASDF_STANDARD 1.6.0
%YAML 1.1
%TAG ! tag:stsci.edu:asdf/
--- !core/asdf-1.1.0
data: !core/ndarray-1.1.0 {{source: 0, datatype: int16, byteorder: little, shape: [{}, {}]}}
...
"""
BLOCK_HEADER = struct.Struct(">4sHI4sQQQ16s")


def slabs(count: int) -> Iterator[np.ndarray]:
    """Runs of rows. No two are alike, so a read from the wrong place shows."""
    noise = np.random.default_rng(SEED).integers(-16, 16, SLAB_SHAPE, np.int16)
    for index in range(count):
        yield (noise + np.int16(index)).astype("<i2", copy=False)


def write(path: Path, label: str, count: int) -> None:
    """Write the block by hand, because Python asdf wants the whole array in memory."""
    with path.open("wb") as file:
        header_at = file.write(TREE.format(count * SLAB_SHAPE[0], SLAB_SHAPE[1]).encode())
        file.seek(BLOCK_HEADER.size, os.SEEK_CUR)
        stored = decoded = 0
        for slab in slabs(count):
            parts = BlscCompressor().compress(slab.data, typesize=2) if label else [slab.tobytes()]
            stored += sum(map(file.write, parts))
            decoded += slab.nbytes
        file.seek(header_at)
        sizes = stored, stored, decoded
        file.write(BLOCK_HEADER.pack(BLOCK_MAGIC, 48, 0, label.encode(), *sizes, b""))


def expected_values(count: int) -> tuple[dict[str, float], Any]:
    """The statistics of the array, and its last corner."""
    size = total = squares = 0
    low, high = math.inf, -math.inf
    for slab in slabs(count):
        size += slab.size
        total += int(slab.sum(dtype=np.int64))
        squares += int(np.square(slab, dtype=np.int32).sum(dtype=np.int64))
        low, high = min(low, int(slab.min())), max(high, int(slab.max()))
    deviation = math.sqrt(squares * size - total * total) / size
    stats = {"count": size, "minimum": low, "maximum": high, "mean": total / size}
    return {**stats, "deviation": deviation}, slab[-CORNER:, -CORNER:].tolist()


def cli(heap: str, *arguments: object) -> str:
    return output_of(CLI, *arguments, env={**os.environ, "JAVA_OPTS": f"-Xmx{heap}"})


def check_reading(name: str, path: Path, count: int, stats: dict[str, float], corner: Any) -> None:
    far_end = ",".join(f"{side - CORNER}:" for side in (count * SLAB_SHAPE[0], SLAB_SHAPE[1]))
    got = json.loads(cli(READING_HEAP, "stats", "--json", path, "/data"))
    if not all(math.isclose(got[key], stats[key], rel_tol=1e-10) for key in stats):
        sys.exit(f"{name}: stats printed {got}, not {stats}")
    got = json.loads(cli(READING_HEAP, "get", "--json", "--slice", far_end, path, "/data"))
    if got != corner:
        sys.exit(f"{name}: the slice {far_end} is {got}, not {corner}")
    print(f"{name}: stats and the slice {far_end} agree with Python", flush=True)


def payload(path: Path) -> Iterator[bytes]:
    """The stored bytes of the first block, in pieces. Its MD5 is checked at the end."""
    with path.open("rb") as file:
        file.seek(file.read(MIB).index(BLOCK_MAGIC))
        *_, used, _, checksum = BLOCK_HEADER.unpack(file.read(BLOCK_HEADER.size))
        digest = hashlib.md5()
        for start in range(0, used, MIB):
            piece = file.read(min(MIB, used - start))
            digest.update(piece)
            yield piece
    if digest.digest() != checksum:
        sys.exit(f"{path.name} has a wrong checksum")


def running_crc(pieces: Iterable[bytes | memoryview]) -> int:
    crc = 0
    for piece in pieces:
        crc = zlib.crc32(piece, crc)
    return crc


def check_writing(name: str, path: Path, count: int) -> None:
    """From a producer to a plain block, from that to `blsc`, and from that to `ncdx` at `path`."""
    noise, plain, blsc = (path.with_stem(stem) for stem in ("noise", "plain", "blsc"))
    asdf.AsdfFile({"noise": next(slabs(1))}).write_to(noise)
    in_jvm("LargeWrite", noise, count, plain, heap=WRITING_HEAP)
    cli(WRITING_HEAP, "convert", plain, blsc, "--codec", "blosc:cname=zstd", "--dialect", "abacus")
    plain.unlink()
    expected = running_crc(slab.data for slab in slabs(count))
    if running_crc(map(blosc.decompress, chunks(payload(blsc)))) != expected:
        sys.exit(f"{name}: c-blosc decodes other values than were produced")
    print(f"{name}: produced and recompressed; c-blosc decodes the right values", flush=True)
    cli(WRITING_HEAP, "convert", blsc, path, "--codec", "blosc:cname=lz4")


def run(folder: Path, scale: float) -> None:
    count = scaled(SLABS, scale)
    stats, corner = expected_values(count)
    size = f"{stats['count'] * 2 / 2**30:g} GiB"
    folder.mkdir(parents=True, exist_ok=True)
    for label in "blsc", "":
        with scratch_beside(folder / "large.asdf") as path:
            write(path, label, count)
            check_reading(f"{size}, {label or 'uncompressed'}", path, count, stats, corner)
    with scratch_beside(folder / "large.asdf") as path:
        check_writing(size, path, count)
        check_reading(f"{size}, recompressed again to ncdx", path, count, stats, corner)
