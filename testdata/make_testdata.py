#!/usr/bin/env python3
"""Write the ASDF files of this folder with Python asdf, and what it reads back to expected.json.

All values are made up, from a fixed seed.
"""

import datetime
import json
from pathlib import Path
from typing import Any

import asdf
import numpy as np
from asdf.tagged import TaggedDict
from asdf.tags.core import HistoryEntry, Stream

import blsc
import examples
from describe import describe

FOLDER = Path(__file__).resolve().parent
SEED = 20240229
IMAGE_TAG = "asdf://stsci.edu/datamodels/roman/tags/wfi_image-1.0.0"

Rng = np.random.Generator
Arrays = dict[str, np.ndarray]

ABACUS_HEADER = {
    "SimName": "Example_N6912_L2000",
    "SimComment": "Made-up values in the layout of an AbacusSummit file",
    "BoxSize": 2000.0,
    "CPD": 1701,
    "H0": 67.36,
    "NP": 6912**3,
    "Omega_M": 0.315192,
    "ParticleMassHMsun": 2109081520.453063,
    "Redshift": 0.5,
    "ScaleFactor": 1 / 1.5,
    "TimeSliceRedshifts": [3.0, 2.0, 1.1, 0.8, 0.5],
    "VelZSpace_to_kms": 176329.3,
    "ppd": 6912.0,
}


def abacus_file(columns: Arrays) -> Any:
    return asdf.AsdfFile({"header": ABACUS_HEADER, "data": columns}, version="1.5.0")


def write_halos(rng: Rng) -> None:
    count = 1000
    members = (35 * (1 + rng.pareto(1.2, count))).astype(np.uint32)
    sampled = members // np.uint32(33)
    size = np.cbrt(members / 35).astype(np.float32)

    def scattered(median: float) -> np.ndarray:
        return (median * size * rng.lognormal(0, 0.1, count)).astype(np.float32)

    def fraction(mean: int, *axes: int) -> np.ndarray:
        return rng.normal(mean, mean / 10, (count, *axes)).clip(0, 32_000).astype(np.int16)

    columns = {
        "id": np.cumsum(rng.integers(1, 1000, count, np.uint64)),
        "npstartA": np.cumsum(sampled, dtype=np.uint64) - sampled,
        "npoutA": sampled,
        "N": members,
        "L2_N": (members[:, None] * [0.8, 0.1, 0.04, 0.02, 0.01]).astype(np.uint32),
        "x_com": rng.uniform(-0.5, [-0.47, 0.5, 0.5], (count, 3)).astype(np.float32),
        "v_com": rng.normal(0, 2e-3, (count, 3)).astype(np.float32),
        "r100_com": scattered(1e-4),
        "sigmav3d_com": scattered(5e-4),
        "vcirc_max_com": scattered(4e-4),
        "SO_radius": scattered(9e-5),
        "r25_com_i16": fraction(9_000),
        "r50_com_i16": fraction(15_000),
        "sigmar_com_i16": fraction(10_000, 3),
        "sigmar_eigenvecs_com_u16": rng.integers(0, 65_340, count, np.uint16),
    }
    file = abacus_file(columns)
    for column in columns.values():
        file.set_array_compression(column, "blsc", typesize=column.itemsize)
    file.write_to(FOLDER / "halos.asdf")


def write_particles(rng: Rng) -> None:
    groups, group_size = 47, 107

    def clustered(low: int, high: int, spread: int) -> np.ndarray:
        centres = np.repeat(rng.uniform(low, high, (groups, 3)), group_size, axis=0)
        return rng.normal(centres, spread).astype(np.int32)

    rvint = clustered(-490_000, 490_000, 300) << 12 | clustered(1900, 2200, 80)
    lattice = clustered(100, 6800, 4).astype(np.uint64) << np.array([0, 16, 32], np.uint64)
    tag_and_density = rng.integers(0, 64, len(lattice), np.uint64) << np.uint64(48)
    packedpid = lattice.sum(axis=1) | tag_and_density
    file = abacus_file({"rvint": rvint, "packedpid": packedpid})
    for column, typesize in (rvint, 12), (packedpid, 8):
        file.set_array_compression(
            column,
            "blsc",
            shuffle="bitshuffle",
            typesize=typesize,
            chunk_bytes=2048 * typesize,
            block_bytes=512 * typesize,
        )
    file.write_to(FOLDER / "particles.asdf")


def write_image(rng: Rng) -> None:
    side = 256
    rows, columns = np.indices((side, side))
    sky = rng.normal(0.6, 0.05, (side, side))
    for row, column in rng.uniform(0, side, (60, 2)):
        sky += 2 * (1 + rng.pareto(1)) * np.exp(-((rows - row) ** 2 + (columns - column) ** 2) / 4)
    # Coarse levels give LZ4 something to find.
    data = (np.round(sky * 32) / 32).astype(np.float32)
    dq = np.where(data > 30, 2, 0).astype(np.uint32)
    dead = tuple(rng.integers(0, side, (2, 12)))
    data[dead] = np.nan
    dq[dead] |= 1
    meta = {
        "telescope": "ROMAN",
        "filename": "image.asdf",
        "description": "A made-up star field in the layout of a Roman image",
        "instrument": {"name": "WFI", "detector": "WFI01", "optical_element": "F158"},
        "exposure": {
            "type": "WFI_IMAGE",
            "start_time": datetime.datetime(2027, 6, 1, 12, 30, 45),
            "exposure_time": 139.84,
            "read_pattern": [[1], [2, 3], [4, 5, 6]],
            "truncated": False,
        },
        "pointing": {"ra_v1": 270.0, "dec_v1": 66.0, "pa_v3": 60.0},
        "cal_step": {"dark": "COMPLETE", "flat_field": "COMPLETE", "tweakreg": "SKIPPED"},
    }
    roman = TaggedDict({"meta": meta, "data": data, "dq": dq}, IMAGE_TAG)
    entry = HistoryEntry(description="Simulated", time=datetime.datetime(2027, 6, 2, 8, 0, 0))
    file = asdf.AsdfFile({"roman": roman, "history": {"entries": [entry]}})
    for plane in data, dq:
        file.set_array_compression(plane, "lz4", compression_block_size=64 << 10)
    file.write_to(FOLDER / "image.asdf")


def every_datatype() -> Arrays:
    """Six values of each datatype, with its extremes."""
    arrays: Arrays = {}
    for name in "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64":
        whole = np.iinfo(name)
        arrays[name] = np.array([0, 1, 100, whole.max - 1, whole.min, whole.max], name)
    for name in "float16", "float32", "float64":
        real = np.finfo(name)
        arrays[name] = np.array(
            [-0.0, 1.5, real.smallest_subnormal, real.max, -np.inf, np.nan], name
        )
    for name in "complex64", "complex128":
        arrays[name] = np.array([0, 1, 1j, 1.5 - 2.25j, complex(np.inf, -1), 1024 + 0.125j], name)
    arrays["bool8"] = np.array([True, False, False, True, True, False])
    arrays["ascii"] = np.array([b"", b"a", b"full!", b"a\0b", b"pad ", b"yes"])
    arrays["ucs4"] = np.array(["", "a", "\u00e9t\u00e9", "\U0001f52d", "pad ", "\u661f\u7cfb"])
    return {name: array.reshape(2, 3) for name, array in arrays.items()}


def write_field(rng: Rng) -> None:
    height, width = 200, 400
    rows, columns = np.indices((height, width))
    sky = np.full((height, width), 20.0)
    galaxies = [(115, 140, 13, 0.55, 0.5), (55, 310, 10, 0.2, -0.6)]
    galaxies += list(rng.uniform((0, 0, 0.8, 0.3, 0), (height, width, 2.6, 1, np.pi), (36, 5)))
    for row, column, size, flatness, angle in galaxies:
        turned = (columns - column + 1j * (rows - row)) * np.exp(-1j * angle)
        disc = (turned.real + 1j * turned.imag / flatness) / size
        radius = np.abs(disc)
        arms = np.cos(2 * np.angle(disc) - 5 * np.log(radius + 0.3)) * np.tanh(radius / 2)
        sky += 7 * np.exp(-0.7 * radius) * (1 + 0.9 * arms) + 9 * np.exp(-5 * radius)
    for row, column in rng.uniform(0, (height, width), (110, 2)):
        sky += 12 * (1 + rng.pareto(0.8)) * (1 + np.hypot(rows - row, columns - column) ** 2) ** -2
    data = np.round(rng.normal(sky, 0.6) * 8).astype(np.float32) / 8
    # The corner lies outside the mosaic.
    data[columns + 0.6 * rows > width + 85] = np.nan
    asdf.AsdfFile({"data": data}).write_to(FOLDER / "field.asdf", all_array_compression="zlib")


def write_datatypes() -> None:
    arrays = every_datatype().items()
    tree = {
        "little": {name: array.astype(array.dtype.newbyteorder("<")) for name, array in arrays},
        "big": {name: array.astype(array.dtype.newbyteorder(">")) for name, array in arrays},
        "single": np.array(2.5),
        "empty": np.zeros((0, 3), np.int16),
    }
    asdf.AsdfFile(tree).write_to(FOLDER / "datatypes.asdf")
    asdf.AsdfFile(tree).write_to(FOLDER / "datatypes-zlib.asdf", all_array_compression="zlib")


def write_records() -> None:
    position = [("ra", ">f8"), ("dec", "<f4")]
    stars = np.array(
        [
            (1, b"Vega", (279.25, 38.75), [[1, 2], [3, 4]], True, "\u03b1 Lyr"),
            (2, b"Deneb", (310.375, 45.25), [[5, 6], [7, 8]], False, "\u03b1 Cyg"),
            (3, b"Mira", (34.875, -3.0), [[-1, -2], [-3, -4]], True, "\u03bf Cet"),
        ],
        [
            ("id", ">u2"),
            ("name", "S5"),
            ("position", position),
            ("counts", ">i4", (2, 2)),
            ("variable", "?"),
            ("bayer", ">U5"),
        ],
    )
    asdf.AsdfFile({"stars": stars, "reversed": stars[::-1]}).write_to(FOLDER / "records.asdf")


def write_views() -> None:
    base = np.arange(120, dtype=">i4").reshape(4, 5, 6)
    tree = {
        "base": base,
        "alias": base,
        "box": base[1:3, 2:, 1:5],
        "flipped": base[::-1, :, ::-2],
        "plane": base[:, 3],
        "transposed": base.T,
        "fortran": np.asfortranarray(np.arange(12.0).reshape(3, 4)),
    }
    asdf.AsdfFile(tree).write_to(FOLDER / "views.asdf", all_array_compression="zlib")


def write_masks() -> None:
    values = np.arange(6, dtype=np.int16).reshape(2, 3)
    tree = {
        "some": np.ma.array(values, mask=values % 4 == 1),
        "none": np.ma.array(values * 0.5, mask=False),
    }
    asdf.AsdfFile(tree).write_to(FOLDER / "masks.asdf")


def write_storage() -> None:
    inline = every_datatype()
    # Python asdf writes no integer literal at or beyond the ends of int64.
    inline["int64"] //= 2
    inline["uint64"] //= 4
    inline["record"] = np.array([(1, 2.5), (3, -4.5), (5, 0)], [("n", "i2"), ("x", "f4")])
    asdf.AsdfFile(inline).write_to(FOLDER / "inline.asdf", all_array_storage="inline")

    rows = np.arange(28, dtype="<f4").reshape(7, 4)
    asdf.AsdfFile({"rows": rows}).write_to(FOLDER / "external.asdf", all_array_storage="external")
    with (FOLDER / "streamed.asdf").open("wb") as output:
        asdf.AsdfFile({"first": np.arange(3), "rows": Stream([4], rows.dtype)}).write_to(output)
        output.write(rows.tobytes())


def main() -> None:
    blsc.register()
    for write in write_halos, write_particles, write_image, write_field:
        write(np.random.default_rng(SEED))
    write_datatypes()
    write_records()
    write_views()
    write_masks()
    write_storage()
    examples.write_exposure(FOLDER / "exposure.asdf", IMAGE_TAG, np.random.default_rng(SEED))
    examples.write_simulation(FOLDER / "sim", ABACUS_HEADER, np.random.default_rng(SEED))
    examples.write_schemas(FOLDER / "schemas", IMAGE_TAG)
    expected = {path.name: describe(path) for path in sorted(FOLDER.glob("*.asdf"))}
    (FOLDER / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main()
