"""Checks `stats` and a far slice of a 5 GiB array in a 128 MiB heap. Nothing is timed."""

import json
import math
import os
import struct
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from blsc import BlscCompressor
from timing import CLI, output_of
from workloads import SEED, scaled

# Two-byte elements, so that their number passes 2^31 as well.
SLAB_SHAPE = (2048, 1024)
SLABS = 1280
CORNER = 3
TREE = """\
#ASDF 1.0.0
#ASDF_STANDARD 1.6.0
%YAML 1.1
%TAG ! tag:stsci.edu:asdf/
--- !core/asdf-1.1.0
data: !core/ndarray-1.1.0 {{source: 0, datatype: int16, byteorder: little, shape: [{}, {}]}}
...
"""
BLOCK_HEADER = struct.Struct(">4sHI4sQQQ16x")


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
        file.write(BLOCK_HEADER.pack(b"\xd3BLK", 48, 0, label.encode(), stored, stored, decoded))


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


def in_small_heap(*arguments: object) -> Any:
    return json.loads(output_of(CLI, *arguments, env={**os.environ, "JAVA_OPTS": "-Xmx128m"}))


def check(folder: Path, scale: float) -> None:
    count = scaled(SLABS, scale)
    stats, corner = expected_values(count)
    far_end = ",".join(f"{side - CORNER}:" for side in (count * SLAB_SHAPE[0], SLAB_SHAPE[1]))
    folder.mkdir(parents=True, exist_ok=True)
    for label in "blsc", "":
        name = f"{stats['count'] * 2 / 2**30:g} GiB, {label or 'uncompressed'}"
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            path = Path(scratch, "large.asdf")
            write(path, label, count)
            got = in_small_heap("stats", "--json", path, "/data")
            if not all(math.isclose(got[key], stats[key], rel_tol=1e-10) for key in stats):
                sys.exit(f"{name}: stats printed {got}, not {stats}")
            got = in_small_heap("get", "--json", "--slice", far_end, path, "/data")
            if got != corner:
                sys.exit(f"{name}: the slice {far_end} is {got}, not {corner}")
        print(f"{name}: stats and the slice {far_end} agree with Python", flush=True)
