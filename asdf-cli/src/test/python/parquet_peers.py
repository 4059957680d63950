"""Compares what astropy and fastparquet read of the Parquet files in a folder with the sources."""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import asdf
import fastparquet
import numpy as np
import pyarrow.parquet as pq
from astropy.table import Table
from astropy.time import Time


def source_columns(node: Any) -> dict[str, Any]:
    """The columns that Python reads as plain arrays or times, by name."""
    if isinstance(node, Table):
        found = dict(node.columns)
    elif isinstance(node, dict):
        found = node
    else:
        found = {name: node[name] for name in getattr(node, "dtype", np.dtype("f")).names or ()}
    arrays = (np.ndarray, asdf.tags.core.NDArrayType, Time)
    return {name: column for name, column in found.items() if isinstance(column, arrays)}


def unpacked(values: Any) -> Any:
    """astropy leaves lists within lists as objects."""
    if isinstance(values, np.ndarray) and values.dtype == object:
        return [unpacked(value) for value in values]
    return values


def check_column(found: Any, source: Any) -> None:
    if isinstance(source, Time) and found.dtype.kind == "U":  # It holds a leap second.
        times = Time(list(found[~source.mask]), scale=source.scale)
        assert (abs((times - source.unmasked[~source.mask]).sec) <= 1e-6).all()
        return
    if isinstance(source, Time) and found.dtype.kind == "f":  # It is finer than microseconds.
        np.testing.assert_array_equal(found, source.value)
        return
    if isinstance(source, Time):
        present = ~source.mask
        error = np.asarray(found)[present] - np.asarray(source.unmasked[present].datetime64)
        assert (abs(error) <= np.timedelta64(1, "us")).all()
        return
    unit = getattr(source, "unit", None)
    assert unit is None or found.unit == unit or str(found.unit) == str(unit), (
        f"{found.unit} is not {unit}"
    )
    source = source[...]
    present = ~np.broadcast_to(getattr(source, "mask", False), source.shape)
    expected = np.asarray(getattr(source, "unmasked", source))
    if expected.dtype.kind == "S":
        expected = np.char.decode(expected, "utf-8")
    if expected.dtype.kind == "c":
        expected = np.stack([expected.real, expected.imag], axis=-1)
        present = np.stack([present, present], axis=-1)
    if expected.ndim == 2 and expected.shape[1]:
        assert found.shape == expected.shape
    values = np.array(unpacked(np.asarray(found))).reshape(expected.shape)
    if expected.dtype.kind in "iu" and not present.all():
        expected = expected.astype(float)  # astropy spells a null as NaN.
    np.testing.assert_array_equal(values[present].astype(expected.dtype), expected[present])


def check(path: Path, columns: dict[str, Any]) -> int:
    table = Table.read(path)
    names = [name for name in table.colnames if name in columns]
    for name in names:
        check_column(table[name], columns[name])
    flat = [c.name for c in table.itercols() if c.ndim == 1 and c.dtype.kind in "iu"]
    if flat:
        frame = fastparquet.ParquetFile(str(path)).to_pandas(flat)
        for name in flat:
            np.testing.assert_array_equal(frame[name].to_numpy(table[name].dtype), table[name])
    assert pq.read_metadata(path).format_version == "1.0"
    return len(names)


def read_source(source: str, pointer: str) -> dict[str, Any]:
    try:
        with asdf.open(source, lazy_load=False, memmap=False) as file:
            node = asdf.reference.resolve_fragment(file.tree, pointer) if pointer else file.tree
            return source_columns(node)
    except Exception:  # The corpus holds files that Python cannot read.
        return {}


def main(folder: Path) -> None:
    warnings.simplefilter("ignore")
    failures = []
    compared = 0
    for source, pointer, name, refusal in json.loads((folder / "index.json").read_text()):
        columns = read_source(source, pointer)
        try:
            assert not (refusal and pointer and columns), refusal
            compared += check(folder / name, columns) if name else 0
        except Exception as failure:
            failures.append(f"{source} {pointer}: {failure!r:.300}")
    assert not failures, "\n".join(failures)
    assert compared > 100, compared


if __name__ == "__main__":
    main(Path(sys.argv[1]))
