"""Random tables and images for RoundTripTest: `make FOLDER SEED`, and later `check FOLDER SEED`."""

import csv
import json
import sys
import warnings
from collections import Counter
from pathlib import Path

import asdf
import astropy.units as u
import blosc2
import gwcs
import numpy as np
import pyarrow.parquet as pq
import zarr
from astropy import coordinates, wcs
from astropy.io import fits
from astropy.modeling import models
from astropy.table import Column, MaskedColumn, Table
from astropy.time import Time

CASES = 30
NUMBERS = ["i1", "u1", "i2", "u2", ">i4", "u4", "i8", "u8", "f2", "f4", ">f8"]
PLAIN_TEXT = ["M31", "a,b", 'say "x"', "'Oumuamua", "-12:30:00", "a\\b", "007", "nan"]
ODD_TEXT = ["=1+1", "+PSF", "", "tail ", " lead", "two\nlines", "δ Cep", "🔭"]
UNITS = ["deg", "km / s", "1e-17 erg / (Angstrom s cm2)", "nJy", "solMass", "mag"]
TABLE_FORMATS = ["parquet", "csv", "fits", "npy", "npz", "asdf"]
IMAGE_FORMATS = ["asdf", "yaml", "json", "fits", "npy", "b2nd", "zarr", "zfp", "png"]


def numbers(rng, shape):
    dtype = np.dtype(rng.choice(NUMBERS))
    if dtype.kind == "f":
        values = rng.normal(size=shape) * 10.0 ** rng.integers(-3, 4)
        if rng.random() < 0.3:
            values[rng.random(shape) < 0.2] = rng.choice([np.nan, np.inf])
        return values.astype(dtype)
    limits = np.iinfo(dtype)
    native = dtype.newbyteorder("=")
    return rng.integers(limits.min, limits.max, shape, native, endpoint=True).astype(dtype)


def random_column(rng, rows):
    kind = rng.choice(["number", "number", "vector", "flag", "text", "time"])
    if kind == "time":
        digits = rng.choice([0, 6, 9])
        text = [
            f"20{rng.integers(10, 40)}-03-04T05:06:07.{rng.integers(10**digits):0{digits or 1}}"
            for _ in range(rows)
        ]
        return Time(text, scale=str(rng.choice(["utc", "tai", "tdb"])), precision=9)
    if kind == "text":
        values = rng.choice(PLAIN_TEXT + (ODD_TEXT if rng.random() < 0.5 else []), rows)
    elif kind == "flag":
        values = rng.random(rows) < 0.5
    else:
        values = numbers(rng, (rows, 3) if kind == "vector" else (rows,))
    unit = str(rng.choice(UNITS)) if values.dtype.kind in "iuf" and rng.random() < 0.5 else None
    description = "what it's for" if rng.random() < 0.3 else None
    if rng.random() < 0.3:
        mask = rng.random(values.shape) < 0.3
        return MaskedColumn(values, mask=mask, unit=unit, description=description)
    return Column(values, unit=unit, description=description)


def random_table(rng):
    rows = rng.integers(1, 8)
    columns = {f"col{i}": random_column(rng, rows) for i in range(rng.integers(2, 5))}
    meta = {"OMEGA": rng.random() / 10, "NOTE": str(rng.choice(PLAIN_TEXT)), "NEST": {"a": [1]}}
    return Table(columns, meta={key: meta[key] for key in meta if rng.random() < 0.5})


def random_wcs(rng):
    angle = rng.uniform(0, 6)
    matrix = 1e-4 * np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    transform = (
        (models.Shift(-3.5) & models.Shift(-2))
        | models.AffineTransformation2D(matrix)
        | models.Pix2Sky_TAN()
        | models.RotateNative2Celestial(rng.uniform(0, 360), rng.choice([0.02, -40, 88]), 180)
    )
    pixels = gwcs.Frame2D(name="detector", unit=(u.pix, u.pix))
    sky = gwcs.CelestialFrame(reference_frame=coordinates.ICRS(), name="world")
    return gwcs.WCS([(pixels, transform), (sky, None)])


def random_image(rng):
    """A tree, and the slices to take of it."""
    values = numbers(rng, (12, 10))
    if rng.random() < 0.3:
        values = np.ma.array(values, mask=rng.random(values.shape) < 0.2)
    cuts = [slice(None), slice(3, None), slice(None, None, -1), slice(1, 9, 2)]
    tree = {"data": values, "meta": {"wcs": random_wcs(rng)}}
    return tree, tuple(cuts[i] for i in rng.integers(len(cuts), size=2))


def cases(seed):
    rng = np.random.default_rng(seed)
    return [(random_table(rng), *random_image(rng)) for _ in range(CASES)]


def make(folder, seed):
    conversions = []
    for number, (table, image, cuts) in enumerate(cases(seed)):
        spelled = ",".join(
            ":".join("" if end is None else str(end) for end in (cut.start, cut.stop, cut.step))
            for cut in cuts
        )
        for kind, tree, formats, options in [
            ("table", {"table": table}, TABLE_FORMATS, ["--columns", ",".join(table.colnames)]),
            ("image", image, IMAGE_FORMATS, ["--slice", spelled]),
        ]:
            source = folder / f"{kind}{number}.asdf"
            asdf.AsdfFile(tree).write_to(source)
            for name in formats:
                output = folder / f"{kind}{number}-out.{name}"
                arguments = [str(source), str(output), *options]
                conversions.append({"case": number, "kind": kind, "arguments": arguments})
    (folder / "conversions.json").write_text(json.dumps(conversions))


def assert_same(found, expected):
    """Equal masks, and exactly equal values elsewhere. A float that is missing may be NaN."""
    found, expected = np.ma.asarray(found), np.ma.asarray(expected)
    assert found.shape == expected.shape, (found, expected)
    for ours, theirs in zip(found.ravel().tolist(), expected.ravel().tolist(), strict=True):
        is_nan = ours != ours and (theirs is None or theirs != theirs)
        assert ours == theirs or is_nan, (ours, theirs)


def masked(cells, dtype):
    cells = np.array(cells, object)
    missing = np.equal(cells, None)
    return np.ma.array(np.where(missing, np.zeros((), dtype), cells).astype(dtype), mask=missing)


def iso(values):
    return np.datetime_as_string(np.asarray(values).astype("M8[ns]")).tolist()


def read_parquet(path, source, said):
    described = Table.read(path)
    columns = {}
    for name, values in zip(source.colnames, pq.read_table(path).columns, strict=True):
        if isinstance(source[name], Time):
            columns[name] = iso(values.to_numpy())
        else:
            columns[name] = masked(values.to_pylist(), source[name].dtype.newbyteorder("="))
    footer = pq.read_metadata(path).metadata
    scales = {k: v.get("time_scale") for k, v in json.loads(footer[b"asdf.columns"]).items()}
    described.meta.update(json.loads(footer[b"asdf.metadata"]))
    return columns, described, scales


def read_csv(path, source, said):
    with path.open(newline="", encoding="utf-8") as file:
        heads, *rows = csv.reader(file, quoting=csv.QUOTE_NOTNULL)
    columns = {}
    for name in source.colnames:
        places = [i for i, head in enumerate(heads) if head.split("[")[0] == name]
        cells = [row[i] for row in rows for i in places]
        if isinstance(source[name], Time):
            columns[name] = iso([cell.rstrip("Z") for cell in cells])
            continue
        dtype = source[name].dtype
        parse = {"b": "true".__eq__, "f": float, "U": str}.get(dtype.kind, int)
        cells = [None if cell is None else parse(cell) for cell in cells]
        if dtype.kind == "U" and name in said:
            cells = [c[1:] if c and c[:2] in ("'=", "'+") else c for c in cells]
        columns[name] = masked(cells, dtype if dtype.kind != "U" else "U20")
        columns[name] = columns[name].reshape(source[name].shape)
    return columns, Table(), {}


def read_fits(path, source, said):
    table = Table.read(path, astropy_native=True, mask_invalid=False, character_as_bytes=False)
    columns = {}
    for name in source.colnames:
        column = table[name]
        if isinstance(column, Time):
            columns[name] = iso(Time(column, precision=9).isot)
        elif isinstance(source[name], Time):
            columns[name] = iso(column)
        elif column.dtype.kind == "U" and source[name].dtype.kind == "u" and name in said:
            cells = [int(cell) if cell else None for cell in np.ma.filled(column, "").ravel()]
            columns[name] = masked(cells, "u8").reshape(column.shape)
        elif name + "_mask" in table.colnames:
            columns[name] = np.ma.array(column, mask=table[name + "_mask"])
        elif column.dtype.kind == "U" and isinstance(source[name], MaskedColumn):
            columns[name] = np.ma.masked_equal(np.asarray(column), "")
        else:
            columns[name] = column
    return columns, table, scales_of(table)


def scales_of(table):
    return {name: table[name].scale for name in table.colnames if isinstance(table[name], Time)}


def read_numpy(path, source, said):
    stored = np.load(path)
    columns = {}
    for name in source.colnames:
        mask = stored.get(name + ".mask", False) if path.suffix == ".npz" else False
        is_time = isinstance(source[name], Time)
        columns[name] = iso(stored[name]) if is_time else np.ma.array(stored[name], mask=mask)
    return columns, Table(), {}


def read_asdf(path, source, said):
    with asdf.open(path, lazy_load=False, memmap=False) as file:
        table = file["data"]
    columns = {
        name: iso(Time(column, precision=9).isot) if isinstance(column, Time) else column
        for name, column in table.columns.items()
    }
    return columns, table, scales_of(table)


def names(said, kind, name):
    return any(kind in line and name in line for line in said.splitlines())


def check_table(path, source, said):
    reader = {".parquet": read_parquet, ".csv": read_csv, ".fits": read_fits, ".asdf": read_asdf}
    columns, described, scales = reader.get(path.suffix, read_numpy)(path, source, said)
    for name, column in source.columns.items():
        if isinstance(column, Time):
            assert columns[name] == iso(column.isot), (columns[name], column.isot)
            assert scales.get(name) == column.scale or names(said, "scale", name), name
            continue
        assert_same(columns[name], column)
        found = described.columns.get(name)
        if column.unit and not names(said, "unit", name):
            assert found is not None and found.unit == column.unit, name
        if column.description and not names(said, "description", name):
            kept = column.description in path.read_bytes().decode("latin-1").replace("''", "'")
            assert kept, name
    for key, value in source.meta.items():
        assert described.meta.get(key) == value or key in said, key


def read_image(path):
    """The pixels, if Python has a reader for them, and the function to the sky, if there is one."""
    if path.suffix in (".asdf", ".yaml"):
        with asdf.open(path, lazy_load=False, memmap=False) as file:
            return file["data"][...], file["meta"].get("wcs")
    if path.suffix == ".fits":
        with fits.open(path, memmap=False) as units:
            unit = next(unit for unit in units if unit.data is not None)
            sky = wcs.WCS(unit.header).pixel_to_world_values if "CTYPE1" in unit.header else None
            blank = unit.header.get("BLANK")
            if blank is not None and unit.data.dtype.kind in "iu":
                return np.ma.masked_equal(unit.data, blank + unit.header.get("BZERO", 0)), sky
            return unit.data, sky
    if path.suffix == ".zarr":
        store = zarr.open(path, mode="r")
        return (store["data"] if isinstance(store, zarr.Group) else store)[...], None
    if path.suffix == ".json":
        return json.loads(path.read_text())["data"], None
    readers = {".npy": np.load, ".b2nd": lambda name: blosc2.open(name, mode="r")[...]}
    return readers[path.suffix](str(path)) if path.suffix in readers else None, None


def check_image(path, tree, cuts, said):
    expected = tree["data"][cuts]
    pixels, sky = read_image(path)
    if path.suffix == ".zfp":
        copy = np.load(path.with_suffix(".back.npy"))
        assert_same(copy, expected)
    elif path.suffix == ".json":
        assert_same(masked(pixels, expected.dtype.newbyteorder("=")), expected)
    elif pixels is not None:
        assert_same(pixels, expected)
    if sky:
        rows, columns = np.arange(12)[cuts[0]], np.arange(10)[cuts[1]]
        for y, x in [(0, 0), (len(rows) - 1, 1), (1, len(columns) - 1)]:
            right = tree["meta"]["wcs"](columns[x], rows[y])
            assert np.allclose(sky(x, y), right, rtol=0, atol=1e-8), (sky(x, y), right)
    elif path.suffix == ".json":
        assert "wcs" in json.loads(path.read_text())["meta"] or "/meta" in said
    elif not (path.suffix == ".zarr" and (path / "meta" / "wcs").exists()):
        assert "/meta" in said or "coordinates" in said, "the WCS is gone without a word"


def check(folder, seed):
    made = cases(seed)
    written = Counter()
    faults = []
    for conversion in json.loads((folder / "conversions.json").read_text()):
        table, image, cuts = made[conversion["case"]]
        path, said = Path(conversion["arguments"][1]), conversion["said"]
        try:
            if conversion["status"]:
                assert conversion["status"] == 1 and "internal error" not in said
                assert not path.exists()
            elif conversion["kind"] == "table":
                check_table(path, table, said)
            else:
                check_image(path, image, cuts, said)
        except Exception as fault:
            faults.append(f"{path.name}: {fault!r:.300} after: {said:.300}")
        written[conversion["kind"], path.suffix] += not conversion["status"]
    faults += [f"nearly every {key} is refused" for key, n in written.items() if n < CASES / 10]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    {"make": make, "check": check}[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))
