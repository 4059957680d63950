"""The `write` suite, with Python's side of each case. Python reads back whatever is written."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cases import Case
from reading import ABACUS, configure, crc_of, load_arrays, read_cutout
from timing import (
    CLI,
    Contender,
    Timing,
    java,
    measure,
    measure_process,
    output_of,
    scratch_beside,
    time_in_jvm,
)
from workloads import ARRAY_FILES, write_arrays

# Each call takes seconds.
REPEAT = 3
THREADS = 2
TILE = "256,256"

Writer = Callable[[Path, int, Path], Timing]
"""Times one side of a case, given the workload, the number of threads and the output."""


def checked(writer: Writer) -> Contender:
    """Takes the CRC and the size from the file that was written."""

    def contender(path: Path, threads: int) -> Timing:
        configure(threads)
        with scratch_beside(path) as output:
            timing = writer(path, threads, output)
            arrays = load_arrays(output, validate_checksums=True)
            crc = crc_of(arrays[name] for name in sorted(arrays))
            return replace(timing, crc=crc, size=output.stat().st_size)

    return contender


def measure_write(write: Callable[[], object], output: Path) -> Timing:
    """Times a whole process that writes a file."""
    return measure_process(write, lambda: output.unlink(missing_ok=True))


def write_case(workload: str) -> Case:
    storage = ARRAY_FILES[workload][1]
    dialect = ["abacus"] if storage.label == "blsc" else []

    def peer(path: Path, threads: int, output: Path) -> Timing:
        arrays = load_arrays(path)
        write = partial(write_arrays, output, arrays, storage)
        return measure(write, lambda _: 0, REPEAT, partial(output.unlink, missing_ok=True))

    def ours(path: Path, threads: int, output: Path) -> Timing:
        arguments = path, threads, output, storage.codec(), *dialect
        return time_in_jvm("WriteBench", *arguments, repeat=REPEAT)

    return Case("write", workload, THREADS, checked(peer), checked(ours))


def python_convert(path: Path, threads: int, output: Path) -> Timing:
    script = Path(__file__).with_name("recompress.py")
    return measure_write(lambda: output_of(sys.executable, script, path, output, threads), output)


def our_convert(path: Path, threads: int, output: Path) -> Timing:
    codec = ARRAY_FILES["abacus_halos"][1].codec()
    options = "--threads", threads, "--codec", codec, "--dialect", "abacus"
    return measure_write(lambda: output_of(CLI, "convert", path, output, *options), output)


def tiled_cutout(path: Path, threads: int) -> Timing:
    with scratch_beside(path) as tiled:
        output_of(CLI, "convert", path, tiled, "--codec", "blosc", "--tile", TILE)
        return java("CUTOUT")(tiled, threads)


CASES = [
    *(write_case(workload) for workload in ABACUS),
    write_case("image_lz4"),
    Case(
        "convert",
        "abacus_halos",
        THREADS,
        checked(python_convert),
        checked(our_convert),
        checks="we",
        note="whole process",
    ),
    Case(
        "tiled-cutout", "image_blsc", THREADS, read_cutout, tiled_cutout, "we", note="ours `ncdx`"
    ),
]
