"""The `parquet` suite. Python reads back what either side writes."""

import os
import sys
import zlib
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import writing
from cases import Case
from catalog_files import REDSHIFT
from timing import CLI, Contender, Timing, output_of, scratch_beside
from workloads import Storage
from writing import THREADS, Writer, measure_write

HEAP = "256m"


def crc_of_columns(path: Path) -> int:
    """A CRC of every value, column after column, in bounded memory."""
    crc = 0
    with pq.ParquetFile(path) as file:
        for name in file.schema_arrow.names:
            for group in range(file.num_row_groups):
                values = file.read_row_group(group, [name])[name].combine_chunks()
                while pa.types.is_nested(values.type):
                    values = values.flatten()
                crc = zlib.crc32(values.to_numpy().data, crc)
    return crc


def checked(writer: Writer) -> Contender:
    def contender(path: Path, threads: int) -> Timing:
        with scratch_beside(path) as scratch:
            output = scratch.with_suffix(".parquet")
            timing = writer(path, threads, output)
            return replace(timing, crc=crc_of_columns(output), size=output.stat().st_size)

    return contender


def convert(path: Path, threads: int, output: Path, *options: str) -> None:
    flags = f"{os.environ.get('JAVA_OPTS', '')} -Xmx{HEAP}"
    output_of(
        CLI,
        "convert",
        path,
        output,
        *options,
        "--threads",
        threads,
        env={**os.environ, "JAVA_OPTS": flags},
    )


def ours(path: Path, threads: int, output: Path) -> Timing:
    return measure_write(lambda: convert(path, threads, output), output)


def peer(path: Path, threads: int, output: Path) -> Timing:
    script = Path(__file__).with_name("to_parquet.py")
    return measure_write(lambda: output_of(sys.executable, script, path, output, threads), output)


def halos_as_parquet(catalog: Path) -> Path:
    path = catalog.with_name(f"{catalog.name}.parquet")
    if not path.exists():
        output_of(CLI, "catalog", catalog / REDSHIFT, path)
    return path


def our_import(catalog: Path, threads: int, output: Path) -> Timing:
    source, target = halos_as_parquet(catalog), output.with_suffix(".asdf")
    options = "--codec", Storage("blsc").codec(), "--dialect", "abacus"
    timing = measure_write(lambda: convert(source, threads, target, *options), target)
    target.rename(output)
    return timing


def peer_import(catalog: Path, threads: int, output: Path) -> Timing:
    arguments = Path(__file__).with_name("from_parquet.py"), halos_as_parquet(catalog), output
    return measure_write(lambda: output_of(sys.executable, *arguments, threads), output)


CASES = [
    Case(
        "parquet",
        "abacus_halos",
        THREADS,
        checked(peer),
        checked(ours),
        checks="we",
        note="whole process",
    ),
    Case(
        "import",
        "catalog",
        THREADS,
        writing.checked(peer_import),
        writing.checked(our_import),
        checks="we",
        note="whole process",
    ),
]
