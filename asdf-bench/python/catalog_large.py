"""Times the `catalog` cases on ten times the superslabs, in the same 256 MiB heap."""

import sys
import time
from pathlib import Path

import pyarrow.parquet as pq

from catalog_suite import OPTIONS, ours
from timing import scratch_beside
from workloads import workload


def seconds_and_rows(root: Path, case: str) -> tuple[float, int]:
    with scratch_beside(root) as scratch:
        output = scratch.with_suffix(".parquet")
        start = time.perf_counter()
        ours(root, case, output)
        return time.perf_counter() - start, pq.read_metadata(output).num_rows


def run(folder: Path, scale: float) -> None:
    small, large = (workload(name, folder, scale) for name in ("catalog", "catalog_tenfold"))
    print("| Case | Rows | Seconds | Tenfold rows | Tenfold seconds | Ratio |")
    print("| --- | --: | --: | --: | --: | --: |")
    for case in OPTIONS:
        seconds, rows = min(seconds_and_rows(small, case) for _ in range(2))
        longer, more = seconds_and_rows(large, case)
        # The superslabs are random, so that their particles are only about ten times as many.
        if not 7 * rows < more < 14 * rows:
            sys.exit(f"catalog-large: {case} has {more} rows, beside {rows}")
        cells = f"{rows} | {seconds:.1f} | {more} | {longer:.1f} | {longer / seconds:.1f}"
        print(f"| {case} | {cells} |", flush=True)
