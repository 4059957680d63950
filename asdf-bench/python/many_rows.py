"""Writes 100 million rows through a TableWriter to Blosc in a 256 MiB heap. Not timed."""

import sys
from pathlib import Path

import asdf
import numpy as np

from large import WRITING_HEAP
from timing import in_jvm, scratch_beside
from workloads import scaled

ROWS = 100_000_000
STEP = 1 << 20


def check(path: Path, rows: int) -> None:
    with asdf.open(path) as file:
        for name, shape in ("id", (rows,)), ("pos", (rows, 3)):
            if tuple(file["data"][name].shape) != shape:
                sys.exit(f"many-rows: {name} does not have the shape {shape}")
            values = np.asarray(file["data"][name]).ravel()
            for first in range(0, values.size, STEP):
                index = np.arange(first, min(values.size, first + STEP))
                expected = index if name == "id" else index * 7919 % 1_000_003
                if not np.array_equal(values[first : first + STEP], expected):
                    sys.exit(f"many-rows: Python reads other values of {name} than were written")


def run(folder: Path, scale: float) -> None:
    rows = scaled(ROWS, scale)
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_beside(folder / "rows.asdf") as path:
        in_jvm("ManyRowsWrite", rows, path, heap=WRITING_HEAP)
        check(path, rows)
        size = path.stat().st_size
        print(f"{rows} rows became {size} bytes with -Xmx{WRITING_HEAP}: values agree")
