"""Builds the tables of TableExportTest again, and compares them with the files in a folder."""

import csv
import sys
from pathlib import Path
from typing import Any

import asdf
import numpy as np
from astropy import units
from astropy.io import fits
from astropy.table import Table
from astropy.time import Time
from numpy.testing import assert_array_equal

Columns = dict[str, Any]

FOLDER = Path(sys.argv[1])
ROWS = 40
NUMBERS = "i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16"
WORDS = ["=1+1", "", 'a,"b"\nc', "\u03b1\U0001f600\\x", "end ", "'q", " -2", "plain"]


def hide_every_fifth(values: Any) -> Any:
    return np.ma.array(values, mask=np.arange(values.size).reshape(values.shape) % 5 == 4)


def every_type() -> Columns:
    noise = (FOLDER / "noise.bin").read_bytes()
    index = np.arange(ROWS)
    columns: Columns = {np.dtype(t).name: np.frombuffer(noise, t, ROWS) for t in NUMBERS.split()}
    return columns | {
        "flag": index % 2 == 0,
        "words": np.array(WORDS * 5),
        "letters": np.array([[b"ab", b"c"]] * ROWS),
        "time": ((index - 9) * 86_400_000_000_007).astype("M8[us]"),
        "matrix": np.arange(6 * ROWS, dtype="i4").reshape(ROWS, 2, 3),
        "small": index.astype("u8"),
    }


def same(name: str, found: Any, mask: Any, wanted: Any) -> None:
    hidden = np.ma.getmaskarray(wanted)
    assert found.shape == wanted.shape, name
    assert_array_equal(mask, hidden, name)
    assert_array_equal(np.asarray(found)[~hidden], np.asarray(wanted)[~hidden], name)


def same_times(found: Any, wanted: Any) -> None:
    assert isinstance(found, Time)
    assert found.scale == "tai"
    found.precision = 6
    same("time", np.array(found.unmasked.isot, "M8[us]"), found.mask, wanted)


def parse(cell: str, dtype: Any) -> Any:
    if dtype.kind in "SU":
        assert not cell.lstrip().startswith("=")
        return cell[1:] if cell.startswith("'=") else cell
    if dtype.kind == "b":
        return {"true": True, "false": False}[cell]
    return {"i": int, "u": int, "f": float, "c": complex, "M": str}[dtype.kind](cell)


def check_csv(path: Path, columns: Columns) -> None:
    with path.open(newline="", encoding="utf-8") as file:
        headings, *rows = csv.reader(file)
    spread = {
        name + "".join(f"[{i}]" for i in index): values[(slice(None), *index)]
        for name, values in columns.items()
        for index in np.ndindex(values.shape[1:])
    }
    assert headings == list(spread)
    for place, (name, wanted) in enumerate(spread.items()):
        cells = np.array([row[place] for row in rows], object)
        hidden = np.ma.getmaskarray(wanted)
        assert not any(cells[hidden])
        found = np.array([parse(cell, wanted.dtype) for cell in cells[~hidden]], wanted.dtype)
        assert_array_equal(found, np.asarray(wanted)[~hidden], name)


def check_npy(path: Path, columns: Columns) -> None:
    records = np.load(path)
    assert records.dtype.names == tuple(columns)
    for name, wanted in columns.items():
        assert_array_equal(records[name], wanted, strict=True)


def check_npz(path: Path, columns: Columns) -> None:
    archive = np.load(path)
    for name, wanted in columns.items():
        assert_array_equal(archive[name], np.asarray(wanted), strict=True)
        if np.ma.is_masked(wanted):
            assert_array_equal(archive[name + ".mask"], wanted.mask, strict=True)


def check_units(table: Any) -> None:
    assert table["float32"].unit == table["float64"].unit == units.km / units.s


def check_asdf(path: Path, columns: Columns) -> None:
    with asdf.open(path) as file:
        table = file["data"]
        assert table.colnames == list(columns)
        for name, wanted in columns.items():
            if name == "time" and np.ma.is_masked(wanted):
                assert table[name].meta == {"scale": "tai"}
                same(name, np.array(table[name], "M8[us]"), table[name].mask, wanted)
            elif name == "time":
                same_times(table[name], wanted)
            else:
                assert table[name].dtype == wanted.dtype, name
                same(name, table[name].data, np.ma.getmaskarray(table[name]), wanted)
        if "float64" in columns:
            check_units(table)
        assert table["float32"].description == "a speed"
        assert (table.meta["who"], table.meta["list"]) == ("Ångström", [1])


def check_fits(path: Path, columns: Columns) -> None:
    table = Table.read(path, astropy_native=True)
    with fits.open(path) as file:
        file.verify("exception")
        header, stored = file[1].header, file[1].data
        for number, (name, wanted) in enumerate(columns.items(), 1):
            assert table.colnames[number - 1] == name
            if name == "time":
                same_times(table[name], wanted)
                continue
            found = np.asarray(table[name])
            mask = np.ma.getmaskarray(table[name])
            if name + "_mask" in table.colnames:
                mask = stored[name + "_mask"]
            elif not np.ma.is_masked(wanted):
                mask = np.zeros_like(mask)  # astropy masks NaN and empty strings.
                assert name in ("int8", "float16", "words") or found.dtype.name == wanted.dtype.name
            if header.get(f"TESC{number}"):
                found = np.array([text.rstrip().decode("unicode_escape") for text in found])
            if name == "uint64" and np.ma.is_masked(wanted):
                found = np.array([int(text or 0) for text in found], "u8")
            same(name, found, mask, wanted)
    if "float32" in columns:
        check_units(table)
        check_cards(header)


def check_cards(header: Any) -> None:
    assert header["TCOMM10"] == "a speed"
    assert (header["BOXSIZE"], header["SimulationName"], header["OK"]) == (2000.0, "it's", True)
    assert (header["META NAXIS1"], header["META TZERO1"]) == (5, 7)
    assert header["LONG"] == "x" * 200
    assert "WHO" not in header
    comments = "".join(line.removeprefix(" ") for line in header["COMMENT"])
    assert r"who = \xc5ngstr\xf6m" in comments
    assert "bad = nan" in comments
    assert "0.1234567890123456" in comments


def main() -> None:
    plain = every_type()
    index = np.arange(5 << 16)
    crowded = {"bytes": index.astype("u1"), "shorts": index.astype("i2")}
    crowded["ints"] = (index << 16).astype("i4")
    tables = {
        "plain": plain,
        "empty": {name: values[:0] for name, values in plain.items()},
        "masked": {name: hide_every_fifth(values) for name, values in plain.items()},
        "crowded": {name: hide_every_fifth(values) for name, values in crowded.items()},
        "old": {name: plain[name] for name in ("time", "float32")},
    }
    checks = {
        ".csv": check_csv,
        ".npy": check_npy,
        ".npz": check_npz,
        ".asdf": check_asdf,
        ".fits": check_fits,
    }
    for path in sorted(FOLDER.iterdir()):
        if path.stem != "noise":
            print(path.name)
            checks[path.suffix](path, tables[path.stem])


main()
