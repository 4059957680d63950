"""The `catalog` suite: AbacusSummit and AbacusAurora to Parquet, beside abacusutils."""

import os
import sys
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from cases import Case
from catalog_files import REDSHIFT
from parquet_suite import HEAP
from timing import CLI, Contender, Timing, output_of, scratch_beside
from writing import THREADS, measure_write

PEER_VARIABLE = "ASDF_ABACUS_PYTHON"
PARTICLES = ("--particles", "A", "--columns", "pos,vel")
OPTIONS = {
    "all": (),
    "particles": PARTICLES,
    "cut": ("--columns", "id,N,x_L2com,v_L2com", "--where", "N >= 2000"),
    "bin_particles": (*PARTICLES, "--where", "halo_N >= 100 and halo_N < 109"),
    "time_slice": (),
}


class Exporter(Protocol):
    def __call__(self, root: Path, case: str, output: Path) -> None: ...


def source(workload: Path) -> Path:
    return workload / REDSHIFT if workload.is_dir() else workload


def ours(root: Path, case: str, output: Path) -> None:
    flags = f"{os.environ.get('JAVA_OPTS', '')} -Xmx{HEAP}"
    arguments = (source(root), output, *OPTIONS[case], "--threads", THREADS)
    output_of(CLI, "catalog", *arguments, env={**os.environ, "JAVA_OPTS": flags})


def peer(root: Path, case: str, output: Path) -> None:
    python = os.environ.get(PEER_VARIABLE)
    if not python:
        sys.exit(f"set {PEER_VARIABLE} to a Python that has abacusutils and pyarrow")
    output_of(python, Path(__file__).with_name("catalog_peer.py"), source(root), case, output)


def crc_by_name(path: Path) -> int:
    """A CRC of every value. The sides order their columns differently, and the bits of NaN."""
    crc = 0
    with pq.ParquetFile(path) as file:
        for name in sorted(file.schema_arrow.names):
            crc = zlib.crc32(name.encode(), crc)
            for group in range(file.num_row_groups):
                column = file.read_row_group(group, [name])[name].combine_chunks()
                values = (column.flatten() if pa.types.is_nested(column.type) else column).to_numpy(
                    zero_copy_only=False
                )
                if values.dtype.kind == "f":
                    values = np.where(np.isnan(values), np.nan, values)
                crc = zlib.crc32(values.data, crc)
    return crc


def timed(export: Exporter, case: str) -> Contender:
    def contender(root: Path, threads: int) -> Timing:
        with scratch_beside(root) as scratch:
            output = scratch.with_suffix(".parquet")
            timing = measure_write(lambda: export(root, case, output), output)
            return replace(timing, crc=crc_by_name(output), size=output.stat().st_size)

    return contender


CASES = [
    Case(
        case,
        "aurora" if case == "time_slice" else "catalog",
        THREADS,
        timed(peer, case),
        timed(ours, case),
        checks="we",
        note="whole process",
    )
    for case in OPTIONS
]
