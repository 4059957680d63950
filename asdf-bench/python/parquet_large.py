"""Converts ten times the rows of `abacus_halos` to Parquet in a 256 MiB heap. Not timed."""

import re
import sys
from pathlib import Path

from large import BLOCK_HEADER
from parquet_suite import HEAP, convert, crc_of_columns
from reading import BLOCK_MAGIC, crc_of, load_arrays
from timing import scratch_beside
from workloads import workload
from writing import THREADS

COPIES = 10


def repeat_rows(source: Path, target: Path) -> None:
    """Repeat each block's chunks, because Python asdf wants whole arrays in memory."""
    content = source.read_bytes()
    at = content.index(BLOCK_MAGIC)
    with target.open("wb") as file:
        file.write(
            re.sub(
                rb"(?<=shape: \[)\d+", lambda rows: b"%d" % (int(rows[0]) * COPIES), content[:at]
            )
        )
        while content.startswith(BLOCK_MAGIC, at):
            *start, allocated, used, decoded, _ = BLOCK_HEADER.unpack_from(content, at)
            at += BLOCK_HEADER.size
            sizes = used * COPIES, used * COPIES, decoded * COPIES
            file.write(BLOCK_HEADER.pack(*start, *sizes, b""))
            file.writelines([content[at : at + used]] * COPIES)
            at += allocated


def run(folder: Path, scale: float) -> None:
    source = workload("abacus_halos", folder, scale)
    arrays = load_arrays(source).values()
    with scratch_beside(source) as repeated:
        output = repeated.with_suffix(".parquet")
        repeat_rows(source, repeated)
        convert(repeated, THREADS, output)
        if crc_of_columns(output) != crc_of(array for array in arrays for _ in range(COPIES)):
            sys.exit("parquet-large: pyarrow reads other values than the input has")
        rows = len(next(iter(arrays))) * COPIES
        print(f"{rows} rows became {output.stat().st_size} bytes with -Xmx{HEAP}: values agree")
