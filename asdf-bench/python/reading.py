"""The `read` suite, with Python's side of each case.

The baseline is a strong one: Blosc decodes straight into the output array, asdf reads in large
pieces, schemas are not validated, and the interpreter's start is not counted.
"""

import mmap
import re
import struct
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import asdf
import blosc
import numpy as np

import blsc
from cases import Case
from timing import CLI, Contender, Timing, java, measure, output_of

TUNED_IO_BLOCK = 256 * 1024
CUTOUT_SIDE = 100
BLOCK_MAGIC = b"\xd3BLK"


def crc_of(arrays: Iterable[np.ndarray]) -> int:
    crc = 0
    for array in arrays:
        crc = zlib.crc32(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).data, crc)
    return crc


def configure(threads: int) -> None:
    blosc.set_nthreads(threads)
    config = asdf.get_config()
    config.io_block_size = TUNED_IO_BLOCK
    config.validate_on_read = False


def load_arrays(path: Path, validate_checksums: bool = False) -> dict[str, np.ndarray]:
    with asdf.open(path, memmap=False, validate_checksums=validate_checksums) as file:
        return {name: np.asarray(array) for name, array in file["data"].items()}


def read_arrays(path: Path, threads: int, verify: bool = False) -> Timing:
    configure(threads)
    return measure(lambda: load_arrays(path, verify).values(), crc_of)


def read_cutout(path: Path, threads: int, verify: bool = False) -> Timing:
    def read() -> list[np.ndarray]:
        with asdf.open(path, memmap=True, validate_checksums=verify) as file:
            image = file["data"]["data"]
            row, column = (max(0, (side - CUTOUT_SIDE) // 2) for side in image.shape)
            return [np.array(image[row : row + CUTOUT_SIDE, column : column + CUTOUT_SIDE])]

    configure(threads)
    return measure(read, crc_of)


def stored_chunks(path: Path) -> list[bytes]:
    """The Blosc chunks of every array, in tree order."""
    blocks = []
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        at = content.find(BLOCK_MAGIC)
        while content[at : at + 4] == BLOCK_MAGIC:
            header, allocated, used = struct.unpack_from(">4xH8xQQ", content, at)
            at += 6 + header
            blocks.append([bytes(chunk) for chunk in blsc.chunks([content[at : at + used]])])
            at += allocated
    arrays = asdf.util.load_yaml(path)["data"].values()
    return [chunk for array in arrays for chunk in blocks[array["source"]]]


def bare_blosc(path: Path, threads: int) -> Timing:
    """c-blosc alone: from memory into one reused buffer."""
    chunks = stored_chunks(path)
    buffer = np.zeros(max(map(blsc.decoded_size, chunks)), np.uint8)

    def batches() -> Iterator[np.ndarray]:
        for chunk in chunks:
            yield buffer[: blosc.decompress_ptr(chunk, buffer.ctypes.data)]

    blosc.set_nthreads(threads)
    return measure(lambda: sum(map(len, batches())), lambda _: crc_of(batches()))


def scalar_bytes(node: Any) -> Iterator[bytes]:
    """Each value below a node in tree order: text as UTF-8, and all else as a double."""
    if isinstance(node, str):
        yield node.encode()
    elif isinstance(node, int | float):
        yield struct.pack("<d", node)
    else:
        for child in node.values() if isinstance(node, dict) else node:
            yield from scalar_bytes(child)


def open_tree(path: Path, threads: int) -> Timing:
    def crc_of_entries(_: None) -> int:
        with asdf.open(path) as file:
            return zlib.crc32(b"".join(scalar_bytes(file["entries"])))

    configure(threads)
    return measure(lambda: asdf.open(path, lazy_tree=True).close(), crc_of_entries)


def summary_command(*command: object) -> Contender:
    """A whole process that summarises a file. Its output has to name every array."""

    def contender(path: Path, threads: int) -> Timing:
        def crc_of_names(output: str) -> int:
            names = set(asdf.util.load_yaml(path)["data"])
            if missing := names - set(re.findall(r"\w+", output)):
                sys.exit(f"{command[0]} did not list {', '.join(sorted(missing))}")
            return zlib.crc32(" ".join(sorted(names)).encode())

        return measure(lambda: output_of(*command, path), crc_of_names)

    return contender


def read_case(workload: str, threads: int, side_by_side: bool = False) -> Case:
    task = "READ_SIDE_BY_SIDE" if side_by_side else "READ"
    return Case(
        "read",
        workload,
        threads,
        peer=read_arrays,
        checking_peer=partial(read_arrays, verify=True),
        ours=java(task),
        ours_unchecked=java(task, verify=False),
        note="arrays side by side" if side_by_side else "",
    )


def stream_case(workload: str, threads: int) -> Case:
    ours, unchecked = java("STREAM"), java("STREAM", verify=False)
    note = "beside bare c-blosc"
    return Case("stream", workload, threads, bare_blosc, ours, None, unchecked, note)


def cutout_case(workload: str) -> Case:
    checking, unchecked = partial(read_cutout, verify=True), java("CUTOUT", verify=False)
    return Case("cutout", workload, 2, read_cutout, java("CUTOUT"), checking, unchecked)


ABACUS = ("abacus_rvint", "abacus_halos", "abacus_pid")
CASES = [
    *(read_case(workload, 1) for workload in ABACUS),
    read_case("abacus_rvint", 2),
    read_case("abacus_halos", 2, side_by_side=True),
    read_case("abacus_pid", 2),
    *(stream_case(workload, 1) for workload in ABACUS),
    *(stream_case(workload, 2) for workload in ABACUS),
    read_case("image_lz4", 2, side_by_side=True),
    read_case("image_none", 2, side_by_side=True),
    read_case("image_zlib", 2, side_by_side=True),
    cutout_case("image_lz4"),
    cutout_case("image_blsc"),
    Case("open", "tree_nodes", 2, open_tree, java("OPEN")),
    Case(
        "inspect",
        "image_lz4",
        2,
        peer=summary_command(Path(sys.executable).with_name("asdftool"), "info"),
        ours=summary_command(CLI, "inspect"),
        note="whole process, beside asdftool info",
    ),
]
