"""The files that the manual's examples use, beyond those that the tests share."""

from pathlib import Path
from typing import Any

import asdf
import gwcs
import numpy as np
from asdf.tagged import TaggedDict
from astropy import coordinates, units
from astropy.modeling import models

Rng = np.random.Generator
Arrays = dict[str, np.ndarray]

SCHEMA = """\
id: asdf://example.org/schemas/image-1.0.0
title: A calibrated image
type: object
required: [meta, data, dq]
properties:
  data: {title: Science pixels, ndim: 2, datatype: float32}
  dq: {title: Quality flags, ndim: 2, datatype: uint32}
"""
MANIFEST = """\
id: asdf://example.org/manifests/images-1.0.0
extension_uri: asdf://example.org/extensions/images-1.0.0
tags:
- tag_uri: {tag}
  schema_uri: asdf://example.org/schemas/image-1.0.0
"""
TREE_SCHEMA = """\
type: object
required: [roman]
"""


def write_schemas(folder: Path, tag: str) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "image.yaml").write_text(SCHEMA)
    (folder / "manifest.yaml").write_text(MANIFEST.format(tag=tag))
    (folder / "product.yaml").write_text(TREE_SCHEMA)


def write_exposure(path: Path, tag: str, rng: Rng) -> None:
    side = 128
    rows, columns = np.indices((side, side))
    sky = rng.normal(0.6, 0.05, (side, side)) + 9 * np.exp(-np.hypot(rows - 64, columns - 64) / 5)
    data = (np.round(sky * 16) / 16).astype(np.float32)
    degrees_per_pixel = 0.11 / 3600
    transform = (
        (models.Shift(-64) & models.Shift(-64))
        | (models.Scale(-degrees_per_pixel) & models.Scale(degrees_per_pixel))
        | models.Pix2Sky_TAN()
        | models.RotateNative2Celestial(270, 66, 180)
    )
    transform.bounding_box = ((-0.5, side - 0.5), (-0.5, side - 0.5))
    detector = gwcs.Frame2D(name="detector", unit=(units.pix, units.pix))
    world = gwcs.CelestialFrame(name="world", reference_frame=coordinates.ICRS())
    meta = {"telescope": "ROMAN", "wcs": gwcs.WCS([(detector, transform), (world, None)])}
    planes = {"data": data, "err": np.sqrt(data) / 16, "dq": np.zeros(data.shape, np.uint32)}
    roman = TaggedDict({"meta": meta, **planes}, tag)
    asdf.AsdfFile({"roman": roman}).write_to(path, all_array_compression="zlib")


def superslab(number: int, rng: Rng) -> dict[str, Arrays]:
    """The columns of each kind of file. Cleaning merges the last halo into the first."""
    count = 100
    members = (35 * (1 + rng.pareto(1.5, count))).astype(np.uint32)
    sampled = members // np.uint32(33)
    centres = rng.uniform(
        [number / 2 - 0.49, -0.49, -0.49], [number / 2 - 0.01, 0.49, 0.49], (count, 3)
    )
    positions = rng.normal(np.repeat(centres, sampled, axis=0) * 1e6, 50).astype(np.int32)
    rvint = positions << 12 | rng.integers(1900, 2200, positions.shape, np.int32)
    lattice = rng.integers(0, 6912, positions.shape, np.uint64) << np.array([0, 16, 32], np.uint64)
    packedpid = lattice.sum(axis=1)

    moved = slice(len(rvint) - int(sampled[-1]), None)
    gained, gained_rows = np.zeros((2, count), np.uint32)
    gained[0], gained_rows[0] = members[-1], sampled[-1]
    cleaned = members + gained
    cleaned[-1] = 0
    return {
        "halo_info": {
            "id": np.arange(number * count, (number + 1) * count, dtype=np.uint64),
            "N": members,
            "npstartA": np.cumsum(sampled, dtype=np.uint64) - sampled,
            "npoutA": sampled,
            "x_L2com": centres.astype(np.float32),
            "v_L2com": rng.normal(0, 2e-3, (count, 3)).astype(np.float32),
            "r100_L2com": (1e-4 * np.cbrt(members / 35)).astype(np.float32),
            "r50_L2com_i16": rng.integers(12_000, 18_000, count, np.int16),
        },
        "halo_rv_A": {"rvint": rvint},
        "halo_pid_A": {"packedpid": packedpid},
        "cleaned_halo_info": {
            "N_total": cleaned,
            "N_merge": gained,
            "npstartA_merge": np.cumsum(gained_rows, dtype=np.int64) - gained_rows,
            "npoutA_merge": gained_rows,
        },
        "cleaned_rvpid": {"rvint_A": rvint[moved].copy(), "packedpid_A": packedpid[moved].copy()},
    }


def write_simulation(folder: Path, header: dict[str, Any], rng: Rng) -> None:
    for number in range(2):
        for kind, columns in superslab(number, rng).items():
            branch = "cleaning" if kind.startswith("cleaned") else "halos"
            path = folder / branch / "z0.500" / kind / f"{kind}_{number:03}.asdf"
            path.parent.mkdir(parents=True, exist_ok=True)
            file = asdf.AsdfFile({"header": header, "data": columns}, version="1.5.0")
            for column in columns.values():
                file.set_array_compression(column, "blsc", typesize=column.itemsize)
            file.write_to(path)
