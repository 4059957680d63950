"""The `read` suite, with Python's side of each case.

The baseline is a strong one: Blosc decodes straight into the output array, asdf reads in large
pieces, schemas are not validated, and the interpreter's start is not counted.
"""

import hashlib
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
from timing import (
    CLI,
    PROCESS_RUNS,
    Contender,
    Timing,
    java,
    java_command,
    measure,
    measure_process,
    output_of,
    scratch_beside,
)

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


def hash_decoded(path: Path, threads: int) -> Timing:
    """Python asdf hashes only stored bytes, so the peer's check is made here."""

    def read() -> Iterable[np.ndarray]:
        arrays = load_arrays(path).values()
        for array in arrays:
            hashlib.md5(array.data).digest()
        return arrays

    configure(threads)
    return measure(read, crc_of)


def read_ncdx(path: Path, threads: int) -> Timing:
    with scratch_beside(path) as copy:
        codec = "blosc:cname=zstd,clevel=1,shuffle=bit"
        output_of(CLI, "convert", path, copy, "--codec", codec, "--dialect", "ncdx")
        return java("READ")(copy, threads)


def who(verify: bool) -> str:
    return "both" if verify else "neither"


def read_case(workload: str, verify: bool) -> Case:
    peer, ours = partial(read_arrays, verify=verify), java("READ", verify)
    return Case("read", workload, 2, peer, ours, who(verify))


def side_by_side_case(workload: str, verify: bool) -> Case:
    peer, ours = partial(read_arrays, verify=verify), java("READ_SIDE_BY_SIDE", verify)
    return Case("read-together", workload, 2, peer, ours, who(verify))


def first_read_case(workload: str, verify: bool, whole_process: bool) -> Case:
    """Each side is a new process with its default settings, which prints the time of its read."""

    def side(*command: object) -> Contender:
        def contender(path: Path, threads: int) -> Timing:
            read = partial(output_of, *command, path, threads, verify)
            if whole_process:
                return measure_process(read, lambda: None)
            return Timing(min(float(read()) for _ in range(PROCESS_RUNS)), 0)

        return contender

    peer = side(sys.executable, Path(__file__).with_name("first_read.py"))
    note = "whole process" if whole_process else "the call alone"
    return Case(
        "first-read", workload, 2, peer, side(*java_command("FirstRead")), who(verify), note
    )


def stream_case(workload: str) -> Case:
    ours = java("STREAM", verify=False)
    return Case("stream", workload, 2, bare_blosc, ours, "neither", "beside bare c-blosc")


def cutout_case(workload: str, verify: bool) -> Case:
    peer, ours = partial(read_cutout, verify=verify), java("CUTOUT", verify)
    return Case("cutout", workload, 2, peer, ours, who(verify))


ABACUS = ("abacus_rvint", "abacus_halos", "abacus_pid")
BOTH = (True, False)
CASES = [
    *(read_case(workload, verify) for workload in (*ABACUS, "image_lz4") for verify in BOTH),
    *(side_by_side_case(name, verify) for name in ("abacus_halos", "image_lz4") for verify in BOTH),
    Case("read", "abacus_rvint_decoded", 2, hash_decoded, java("READ"), "both"),
    Case(
        "read-ncdx",
        "abacus_rvint",
        2,
        partial(read_arrays, verify=True),
        read_ncdx,
        "both",
        "the peer reads `blsc`",
    ),
    *(first_read_case("abacus_rvint", verify, whole) for whole in (False, True) for verify in BOTH),
    stream_case("abacus_rvint"),
    *(cutout_case("image_blsc", verify) for verify in BOTH),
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
