"""Compares the tables and exports listed in FOLDER/index.json with astropy's reading of each."""

import json
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asdf
import astropy.units as u
import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from astropy.coordinates import SkyCoord
from astropy.io.fits import BinTableHDU
from astropy.table import Table
from astropy.time import Time, TimeDelta
from astropy.utils import iers

DUCKDB_TYPES = {
    "b1": "BOOLEAN",
    "i2": "SMALLINT",
    "i4": "INTEGER",
    "i8": "BIGINT",
    "u8": "UBIGINT",
    "f4": "FLOAT",
    "f8": "DOUBLE",
    "c8": "FLOAT",
    "c16": "DOUBLE",
    "text": "VARCHAR",
}


@dataclass
class Expected:
    values: Any
    unit: Any = None
    description: str | None = None
    scale: str | None = None
    stored: Any = None


def type_of(dtype: Any) -> str:
    return "text" if dtype.kind in "SU" else dtype.str[1:]


def masked(column: Any) -> Any:
    values = np.asarray(getattr(column, "unmasked", column))
    return np.ma.array(values, mask=getattr(column, "mask", False))


def time_column(time: Any, scale: str) -> Expected:
    stored = masked(time.value)
    time = getattr(time, scale)
    time = time.unmasked.copy("isot")
    time.precision = 6
    if any(":60." in text for text in time.value.flat):
        return Expected(stored)
    micros = np.ma.array(time.value.astype("M8[us]"), mask=stored.mask)
    return Expected(micros, scale=scale, stored=stored)


def unrounded(parquet: Path, columns: dict[str, Expected]) -> dict[str, Expected]:
    """Times that were written as numbers must be exactly the stored ones."""
    numbers = {field.name for field in pq.read_schema(parquet) if field.type == pa.float64()}
    return {
        name: Expected(column.stored) if column.scale and name in numbers else column
        for name, column in columns.items()
    }


def flatten(name: str, column: Any) -> Iterator[tuple[str, Expected]]:
    if isinstance(column, TimeDelta):
        yield name, Expected(masked(column.jd), u.day)
    elif isinstance(column, Time):
        # Without a scale the standard says UTC, where astropy takes the format's own.
        written = "utc" if name.endswith("_utc") else column.scale
        if column.format in ("byear", "jyear"):
            column = Time(column.value, format=column.format, scale=written)
        yield name, time_column(column, written)
    elif isinstance(column, SkyCoord):
        for part in column.representation_component_names:
            if part != "distance" or column.distance.unit != u.one:
                yield from flatten(f"{name}.{part}", getattr(column, part))
    elif column.dtype.names:
        for field in column.dtype.names:
            yield from flatten(f"{name}.{field}", column[field])
    else:
        unit = getattr(column, "unit", None)
        yield name, Expected(masked(column), unit, getattr(column, "description", None))


def columns_of(table: Any) -> dict[str, Expected]:
    names = table.colnames if isinstance(table, Table) else getattr(table, "dtype", None)
    names = list(table) if names is None else getattr(names, "names", names)
    return dict(part for name in names for part in flatten(name, table[name]))


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    elif isinstance(value, dict):
        yield complex(float(value["real"]), float(value["imag"]))
    else:
        yield value.decode() if isinstance(value, bytes) else value


def same(found: list[Any], column: Expected, where: str) -> None:
    """Compares nested lists, in which None is a missing value."""
    wanted = column.values
    assert len(found) == len(wanted), where
    assert not found or np.shape(np.array(found, dtype=object)) == wanted.shape, where
    flat = list(leaves(found))
    assert [v is None for v in flat] == np.ma.getmaskarray(wanted).ravel().tolist(), where
    present = [v for v in flat if v is not None]
    if column.scale:
        # Two roundings of one instant may differ by a microsecond.
        error = np.array(present, dtype="M8[us]") - wanted.compressed()
        assert np.all(abs(error) <= np.timedelta64(1, "us")), (where, error)
    elif wanted.dtype.kind in "fc":
        numbers = [float(v) if isinstance(v, str) else v for v in present]
        np.testing.assert_array_equal(np.array(numbers), wanted.compressed(), where)
    else:
        assert present == list(leaves(wanted.compressed().tolist())), (where, present)


def same_unit(found: Any, column: Expected, where: str) -> None:
    def parsed(unit: Any) -> Any:
        for spelling in ("generic", "vounit"):
            try:
                return u.Unit(str(unit or ""), format=spelling)
            except ValueError:
                continue
        return str(unit)

    assert parsed(found) == parsed(column.unit), (where, found, column.unit)


def check_ours(stem: Path, facts: list[Any], columns: dict[str, Expected]) -> None:
    values = json.loads(stem.with_suffix(".json").read_text())
    assert list(values) == list(columns), (list(values), list(columns))
    for fact in facts:
        name = fact["name"]
        column = columns[name]
        same(values[name], column, name)
        same_unit(fact.get("unit"), column, name)
        assert fact.get("scale") == column.scale, name
        assert not column.description or fact["description"] == column.description, name
        dtype = column.values.dtype
        kind = {"S": "ascii", "U": "ucs4", "b": "bool8", "M": "int64"}.get(dtype.kind, dtype.name)
        assert fact["datatype"].split("[")[0] == kind, name


def check_parquet(path: Path, columns: dict[str, Expected]) -> None:
    arrow = pq.read_table(path)
    facts = json.loads(pq.read_metadata(path).metadata[b"asdf.columns"])
    relation = duckdb.read_parquet(str(path))
    assert arrow.column_names == relation.columns == list(columns)
    duck = pa.table(relation)
    for (name, column), duck_type in zip(columns.items(), relation.types, strict=True):
        dtype, axes = column.values.dtype, column.values.ndim - 1
        if column.scale:
            element = pa.timestamp("us", "UTC" if column.scale == "utc" else None)
            spelled = "TIMESTAMP WITH TIME ZONE" if column.scale == "utc" else "TIMESTAMP"
        else:
            spelled = DUCKDB_TYPES[type_of(dtype)]
            if dtype.kind == "c":
                element, axes = pa.from_numpy_dtype(column.values.real.dtype), axes + 1
            elif dtype.name == "float16":
                element = pa.float32()
            else:
                element = pa.string() if dtype.kind in "SU" else pa.from_numpy_dtype(dtype)
        found = arrow[name].type
        counts = pa.int64()
        for _ in range(axes):
            found, counts = found.value_type, pa.list_(counts)
        assert found == element, (name, found)
        assert str(duck_type) == spelled + "[]" * axes, (name, duck_type)
        for reader, table in (("pyarrow", arrow), ("DuckDB", duck)):
            values = table[name].cast(counts) if column.scale else table[name]
            rows = values.to_pylist()
            same(joined(rows, axes) if dtype.kind == "c" else rows, column, f"{reader} {name}")
        same_unit(facts[name].get("unit"), column, name)


def joined(value: Any, depth: int) -> Any:
    """Makes complex numbers of the pairs at a depth."""
    if depth:
        return [joined(item, depth - 1) for item in value]
    return None if value == [None, None] else complex(*value)


def check_fits(path: Path, columns: dict[str, Expected]) -> None:
    table = Table.read(path)
    assert table.colnames[: len(columns)] == list(columns)
    for name, column in columns.items():
        values = masked(table[name])
        if name + "_mask" in table.colnames:
            values = np.ma.array(values.data, mask=table[name + "_mask"])
        elif not np.ma.is_masked(column.values):
            # astropy masks every NaN and empty string in a FITS file.
            values = np.ma.array(values.data)
        if values.dtype.kind == "S":
            escaped = f"TESC{table.colnames.index(name) + 1}" in table.meta
            texts = np.char.decode(values.data, "unicode_escape" if escaped else "ascii")
            values = np.ma.array(np.char.rstrip(texts), mask=values.mask)
        assert type_of(values.dtype) == ("text" if column.scale else type_of(column.values.dtype))
        same(values.tolist(), column, f"FITS {name}")
        same_unit(table[name].unit, column, f"FITS {name}")


def check_asdf(path: Path, columns: dict[str, Expected]) -> None:
    asdf.get_config().validate_on_read = True
    with asdf.open(path) as file:
        found = columns_of(file["data"])
        assert list(found) == list(columns)
        for name, column in columns.items():
            assert type_of(found[name].values.dtype) == type_of(column.values.dtype), name
            assert found[name].scale == column.scale, name
            assert not column.description or found[name].description == column.description, name
            same(found[name].values.tolist(), column, f"ASDF {name}")
            same_unit(found[name].unit, column, f"ASDF {name}")


def tagged_tables(node: Any, pointer: str = "") -> Iterator[str]:
    if "/table-" in getattr(node, "_tag", ""):
        yield pointer
    elif isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from tagged_tables(child, f"{pointer}/{key}")


def check_file(folder: Path, source: str, tables: dict[str, Any]) -> None:
    if b"/table-" in Path(source).read_bytes():
        assert set(tagged_tables(asdf.util.load_yaml(source, tagged=True))) <= set(tables), source
    if not tables:
        return
    asdf.get_config().validate_on_read = False
    with asdf.open(source, lazy_tree=True) as file:
        for pointer, entry in tables.items():
            print(source, pointer, flush=True)
            node = file.tree
            for step in pointer.split("/")[1:]:
                is_hdu = isinstance(node, BinTableHDU)
                node = Table(node.data) if is_hdu else node[int(step) if step.isdigit() else step]
            columns = columns_of(node)
            stem = folder / entry["stem"]
            check_ours(stem, entry["columns"], columns)
            if entry["exported"]:
                exact = unrounded(stem.with_suffix(".parquet"), columns)
                check_parquet(stem.with_suffix(".parquet"), exact)
                check_fits(stem.with_suffix(".fits"), exact)
                check_asdf(stem.with_suffix(".asdf"), columns)


warnings.simplefilter("ignore")
iers.conf.auto_download = False
for source, tables in json.loads(Path(sys.argv[1], "index.json").read_text()).items():
    check_file(Path(sys.argv[1]), source, tables)
