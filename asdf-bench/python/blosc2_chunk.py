"""The blosc2 suite: both sides decode python-blosc2's chunk from memory into a reused buffer."""

import struct
import zlib
from functools import cache
from pathlib import Path

import asdf
import blosc2
import numpy as np

from aurora_file import ROW_BYTES, batch
from cases import Case
from timing import Timing, measure, scratch_beside, time_in_jvm

MOST_BYTES = 120_000_000
WORKLOADS = ("abacus_rvint", "abacus_pid", "image_blsc", "aurora")
TREE = """\
#ASDF 1.0.0
%YAML 1.1
%TAG ! tag:stsci.edu:asdf/
--- !core/asdf-1.1.0
data: !core/ndarray-1.0.0 {{source: 0, datatype: uint8, byteorder: little, shape: [{}]}}
...
"""


def sample(path: Path) -> np.ndarray:
    """The start of a workload's largest array. AbacusAurora's elements are rows of 24 bytes."""
    if path.name.startswith("aurora"):
        rows, _ = batch(np.random.default_rng(1), MOST_BYTES // ROW_BYTES, 0)
        return rows.view(f"V{ROW_BYTES}").ravel()
    with asdf.open(path) as file:
        largest = max((np.asarray(array) for array in file["data"].values()), key=np.size)
        return largest.ravel()[: MOST_BYTES // largest.itemsize]


@cache
def encode(path: Path) -> tuple[bytes, int]:
    """A sample as a Zstandard chunk, and its decoded size."""
    values = sample(path)
    chunk = blosc2.compress2(
        values.view(np.uint8),
        codec=blosc2.Codec.ZSTD,
        clevel=1,
        typesize=values.itemsize,
        nthreads=1,
    )
    return chunk, values.nbytes


def peer(path: Path, threads: int) -> Timing:
    chunk, size = encode(path)
    values = np.ones(size, np.uint8)
    return measure(
        lambda: blosc2.decompress2(chunk, dst=values, nthreads=threads),
        lambda _: zlib.crc32(values.data),
    )


def ours(path: Path, threads: int) -> Timing:
    chunk, size = encode(path)
    header = struct.pack(">4sHI4s3Q16x", b"\xd3BLK", 48, 0, b"bls2", len(chunk), len(chunk), size)
    with scratch_beside(path) as file:
        file.write_bytes(TREE.format(size).encode() + header + chunk)
        return time_in_jvm("MemoryBench", file, threads)


CASES = [
    Case("blosc2-decode", workload, threads, peer, ours)
    for workload in WORKLOADS
    for threads in (1, 2)
]
