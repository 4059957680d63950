"""`write FOLDER` makes tables as ASDF files, and `check FOLDER` reads their Parquet copies."""

import json
import sys
from pathlib import Path
from typing import Any

import asdf
import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

Columns = dict[str, Any]
DUCKDB_TYPES = {
    "int8": "TINYINT",
    "int16": "SMALLINT",
    "int32": "INTEGER",
    "int64": "BIGINT",
    "uint8": "UTINYINT",
    "uint16": "USMALLINT",
    "uint32": "UINTEGER",
    "uint64": "UBIGINT",
    "float16": "FLOAT",
    "float32": "FLOAT",
    "float64": "DOUBLE",
    "bool": "BOOLEAN",
    "utc": "TIMESTAMP WITH TIME ZONE",
    "tai": "TIMESTAMP",
}
TIMES = {"utc": pa.timestamp("us", "UTC"), "tai": pa.timestamp("us")}


def every_type(rows: int) -> Columns:
    rng = np.random.default_rng(1)
    plain: Columns = {}
    for name in [name for name in DUCKDB_TYPES if "int" in name]:
        limits = np.iinfo(name)
        plain[name] = rng.integers(limits.min, limits.max, rows, name, endpoint=True)
        # Steps that wrap around, so that differences are chosen and overflow.
        steps = np.arange(rows, dtype="uint64") * 3 + np.uint64(limits.max - 40)
        plain[f"{name} steps"] = steps.astype(name)
        plain[f"{name} jumps"] = steps.astype(name)
        plain[f"{name} jumps"][5:8] = np.array([limits.min, limits.max, 0], name)[
            : max(0, rows - 5)
        ]
    for name in ("float16", "float32", "float64"):
        plain[name] = rng.normal(size=rows).astype(name)
        for label, values in {
            "nan": [1, np.nan, 2],
            "minus nan": [1, -np.nan],
            "infinite": [np.inf, -np.inf],
            "zero": [0.0],
            "minus zero": [-0.0],
            "negative": [-1, -2],
        }.items():
            plain[f"{name} {label}"] = np.resize(np.array(values, name), rows)
    for name in ("complex64", "complex128"):
        plain[name] = (rng.normal(size=rows) + 1j * rng.normal(size=rows)).astype(name)
    plain["bool"] = rng.random(rows) < 0.5
    plain["big-endian"] = rng.normal(size=rows).astype(">f8")
    plain["ascii"] = np.resize(np.array([b"abc", b"", b"a\0b", b"z "]), rows)
    plain["ucs4"] = np.resize(np.array(["z", "\uff21", "\U0001f52d\xe9", "a"]), rows)
    for scale in TIMES:
        plain[scale] = rng.integers(-(10**15), 10**15, rows)
    for name in ("int16", "float32", "complex64", "bool", "ucs4"):
        for shape in ((1,), (3,), (2, 1, 3, 2)):
            plain[f"{name} {len(shape)} {shape[0]}"] = np.resize(plain[name], (rows, *shape))
    columns = dict(plain)
    for name, values in plain.items():
        if rows:
            columns[f"masked {name}"] = np.ma.array(values, mask=rng.random(values.shape) < 0.3)
    if rows:
        columns["all masked"] = np.ma.array(plain["ucs4"], mask=True)
    columns["no items"] = np.zeros((rows, 0), "int32")
    columns["no inner items"] = np.zeros((rows, 2, 0, 3), "float32")
    return columns


def many_rows() -> Columns:
    """Several pages, windows and row groups."""
    rows = (1 << 20) + 1001
    counts = np.arange(3 * rows).reshape(rows, 3)
    return {
        "id": np.arange(rows, dtype="uint64") * 1000 + (2**63 - 10**8),
        "vector": np.ma.array(counts.astype("float32"), mask=(counts % 7 == 0) & (counts > 10**6)),
        "small": counts.astype("int16"),
    }


def tables() -> dict[str, Columns]:
    small = {"types": every_type(601), "one": every_type(1), "empty": every_type(0)}
    return small | {"many": many_rows()}


def arrow_type(name: str, values: Any) -> Any:
    if name in TIMES:
        return TIMES[name]
    if values.dtype.name == "float16":
        return pa.float32()
    return pa.string() if values.dtype.kind in "SU" else pa.from_numpy_dtype(values.dtype)


def elements(column: Any, shape: tuple[int, ...]) -> Any:
    array = column.combine_chunks()
    assert len(array) == shape[0]
    for length in shape[1:]:
        assert array.null_count == 0
        assert (array.value_lengths().to_numpy() == length).all()
        array = array.flatten()
    return array


def leaves(values: Any) -> list[Any]:
    """What is not masked, as Parquet's columns."""
    present = np.ma.getdata(values)[~np.ma.getmaskarray(values)]
    if values.dtype.kind == "S":
        return [present.astype("U")]
    return [present.astype(present.dtype.newbyteorder("="))]


def check_values(array: Any, values: Any) -> None:
    nulls = array.is_null().to_numpy(zero_copy_only=False)
    assert np.array_equal(nulls, np.ma.getmaskarray(values).ravel())
    present = array.drop_null()
    parts = [present]
    for part, expected in zip(parts, leaves(values), strict=True):
        found = part.to_numpy(zero_copy_only=False).astype(expected.dtype)
        np.testing.assert_array_equal(found, expected)
        if expected.dtype.kind == "f":
            assert np.array_equal(np.signbit(found), np.signbit(expected))


def check_statistics(statistics: Any, present: Any) -> None:
    if not present.size or (present.dtype.kind == "f" and np.isnan(present).any()):
        assert not statistics.has_min_max
        return
    found = [statistics.min, statistics.max]
    if present.dtype.kind == "U":
        assert found == [min(present), max(present)]
        return
    if statistics.logical_type.type == "TIMESTAMP":
        found = [statistics.min_raw, statistics.max_raw]
    assert found == [present.min(), present.max()]
    if present.dtype.kind == "f":
        assert found[0] != 0 or np.signbit(found[0])
        assert found[1] != 0 or not np.signbit(found[1])


def check_row_groups(metadata: Any, columns: Columns) -> None:
    start = 0
    for index in range(metadata.num_row_groups):
        group = metadata.row_group(index)
        chunks = map(group.column, range(group.num_columns))
        for values in columns.values():
            rows = values[start : start + group.num_rows]
            for present in leaves(rows):
                statistics = next(chunks).statistics
                check_statistics(statistics, present)
                assert not rows.size or statistics.null_count == rows.size - present.size
        start += group.num_rows
    assert start == metadata.num_rows


def as_stored(values: Any) -> Any:
    if values.dtype.kind != "c":
        return values
    return np.ma.stack([values.real, values.imag], axis=-1)


def check(path: Path, given: Columns) -> None:
    columns = {name: as_stored(values) for name, values in given.items()}
    ours = pq.read_table(path)
    ours.validate(full=True)
    relation = duckdb.read_parquet(str(path))
    ducks = relation.to_arrow_table()
    assert ours.column_names == ducks.column_names == list(columns)
    for (name, values), duck_type in zip(columns.items(), relation.types, strict=True):
        try:
            bare = name.removeprefix("masked ")
            array = elements(ours[name], values.shape)
            assert array.type == arrow_type(bare, values)
            expected = DUCKDB_TYPES.get(bare if bare in TIMES else values.dtype.name, "VARCHAR")
            assert str(duck_type).replace('"', "") == expected + "[]" * (values.ndim - 1)
            check_values(array, values)
            check_values(elements(ducks[name], values.shape), values)
        except AssertionError as failure:
            failure.add_note(f"{path.name}: {name}")
            raise
    metadata = pq.read_metadata(path)
    check_row_groups(metadata, columns)
    assert json.loads(metadata.metadata[b"asdf.metadata"]) == {"box": 2000.0, "z": [1, "\xe9"]}
    for name, facts in json.loads(metadata.metadata[b"asdf.columns"]).items():
        assert (facts["unit"], facts["description"]) == ("km / s", f'the "{name}"')
        assert tuple(facts.get("shape", ())) == given[name].shape[1:]


def check_filters(folder: Path) -> None:
    """DuckDB skips row groups by their statistics, and orders NaN last."""
    types = duckdb.read_parquet(str(folder / "types.parquet"))
    assert len(types.filter('"float32 nan" > 5')) == 200
    many = duckdb.read_parquet(str(folder / "many.parquet"))
    assert len(many.filter(f"id < {2**63}")) == 10**5
    assert pq.read_metadata(folder / "many.parquet").num_row_groups == 2


def main(action: str, folder: Path) -> None:
    for name, columns in tables().items():
        if action == "write":
            tree = {"names": list(columns), "columns": list(columns.values())}
            asdf.AsdfFile(tree).write_to(folder / f"{name}.asdf")
        else:
            check(folder / f"{name}.parquet", columns)
    if action == "check":
        check(folder / "uncompressed.parquet", every_type(601))
        check_filters(folder)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
