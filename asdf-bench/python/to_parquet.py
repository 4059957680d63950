"""Python's side of `parquet`, as a process of its own: IN OUT THREADS."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import blsc
from reading import configure, load_arrays


def column(values: np.ndarray) -> Any:
    flat = pa.array(values.ravel())
    return flat if values.ndim == 1 else pa.FixedSizeListArray.from_arrays(flat, values.shape[1])


if __name__ == "__main__":
    blsc.register()
    configure(int(sys.argv[3]))
    pa.set_cpu_count(int(sys.argv[3]))
    arrays = load_arrays(Path(sys.argv[1]))
    table = pa.table({name: column(values) for name, values in arrays.items()})
    pq.write_table(table, sys.argv[2], compression="zstd", compression_level=1)
