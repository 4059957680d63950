"""A seeded, synthetic AbacusSummit redshift folder, with its cleaning files.

Halos lie in cell order and have every stored column. Their masses follow a power law from 35
particles: 3% have N >= 2000, and those own three quarters of the particles. Subsample A has about
20 particles for each halo; B has index columns but no files. Cleaning merges 2% of the halos away.
As in the real files, each MD5 is of the decoded bytes and each folder has a checksums.crc32.
"""

import hashlib
import re
import struct
import subprocess
from pathlib import Path
from typing import Any

import asdf
import blosc
import numpy as np

from blsc import BlscCompressor

SEED = 20240229
REDSHIFT = "sim/halos/z0.500"
MIB = 1 << 20
BLOCK_MAGIC, BLOCK_HEADER_BYTES, SIZES_AT, MD5_BYTES = b"\xd3BLK", 54, 14, 16
LIGHTEST, HEAVIEST, MASS_SLOPE = 35, 1_000_000, 0.87
CELLS, LATTICE, STEP = 1701, 6912, 777
HALOS_PER_ROW = 140  # as in a full box: 400 million halos in 1701 x 1701 rows of cells
HEADER: dict[str, Any] = {
    "BoxSize": 2000.0,
    "CPD": CELLS,
    "FullStepNumber": STEP,
    "NP": LATTICE**3,
    "OutputType": "GroupOutput",
    "ParticleMassHMsun": 2.1e9,
    "ParticleSubsampleA": 0.03,
    "ParticleSubsampleB": 0.07,
    "Redshift": 0.5,
    "SimName": "sim",
    "TimeSliceRedshiftsPrev": [0.575, 0.65, 0.725],
    "VelZSpace_to_kms": 177_321.5,
    "ppd": float(LATTICE),
}
# Mean and spread of the columns that are stored as fractions of 32000.
RADII = {
    "r10": (4000, 1400), "r25": (6700, 1900), "r33": (8500, 2200), "r50": (12400, 2400),
    "r67": (17000, 2700), "r75": (20000, 2700), "r90": (26000, 2300), "r95": (28500, 1900),
    "r98": (31000, 1300), "rvcirc_max": (11000, 5700),
}  # fmt: skip
DISPERSIONS = {"Min": (15500, 900), "Max": (21200, 900), "rad": (19200, 1700), "tan": (18100, 900)}
SPEEDS = ("sigmav3d", "sigmav3d_r50", "meanSpeed", "meanSpeed_r50", "vcirc_max")

Arrays = dict[str, np.ndarray]
Rng = np.random.Generator


def starts(counts: np.ndarray) -> np.ndarray:
    return np.asarray(np.cumsum(counts, dtype=np.int64) - counts)


def halo_columns(rng: Rng, count: int, left: float) -> Arrays:
    """The columns of one superslab, whose first plane of cells begins at x = `left`."""

    def scattered(median: np.ndarray | float, width: float = 0.15) -> np.ndarray:
        return (median * rng.lognormal(0, width, count)).astype(np.float32)

    def fraction(mean: float, spread: float, *shape: int) -> np.ndarray:
        return rng.normal(mean, spread, (count, *shape)).clip(1, 32_000).astype(np.int16)

    above = rng.uniform((HEAVIEST / LIGHTEST) ** -MASS_SLOPE, 1, count)
    members = (LIGHTEST * above ** (-1 / MASS_SLOPE)).astype(np.uint32)
    size = np.cbrt(members / LIGHTEST)
    row, depth = np.divmod(np.sort(rng.uniform(0, count / HALOS_PER_ROW, count)), 1)
    cell = np.stack([row // CELLS, row % CELLS, depth * CELLS // 1], axis=1)
    place = ((cell + rng.random((count, 3))) / CELLS + (left + 0.5, 0, 0)) % 1 - 0.5
    motion = rng.normal(0, 1.7e-3, (count, 3))
    columns: Arrays = {
        "id": (cell @ (1e12, 1e8, 1e4) + round((left + 0.5) * CELLS) * 1e12).astype(np.uint64),
        "N": members,
        "L0_N": (members * (1 + rng.pareto(1.5, count))).clip(0, 1e7).astype(np.uint32),
        "L2_N": (members[:, None] * rng.random((count, 5)) ** (0.3, 6, 20, 60, 200)).astype("u4"),
    }
    columns["id"] += np.arange(count, dtype=np.uint64) % np.uint64(10_000)
    for sample in "AB":
        own = rng.binomial(members, HEADER[f"ParticleSubsample{sample}"]).astype(np.uint32)
        between = rng.poisson(0.5, count)  # rows that belong to no halo
        columns[f"npout{sample}"] = own
        columns[f"npstart{sample}"] = starts(own + between).astype(np.uint64)
        columns[f"ntagged{sample}"] = rng.binomial(own, 0.6).astype(np.uint32)
    for stem in ("SO", "SO_L2max"):
        columns[f"{stem}_central_particle"] = rng.normal(place, 5e-6).astype(np.float32)
        columns[f"{stem}_central_density"] = scattered(500 * size, 0.6)
        columns[f"{stem}_radius"] = scattered(5e-5 * size)
    for centre in ("_com", "_L2com"):
        columns[f"x{centre}"] = rng.normal(place, 5e-6).astype(np.float32)
        columns[f"v{centre}"] = rng.normal(motion, 5e-5).astype(np.float32)
        columns[f"r100{centre}"] = scattered(6e-5 * size)
        columns[f"sigmar{centre}_i16"] = fraction(7600, 1800, 3)
        columns[f"sigman{centre}_i16"] = fraction(18200, 2900, 3)
        for name in SPEEDS:
            columns[f"{name}{centre}"] = scattered(4e-4 * size)
        for name, spread in RADII.items():
            columns[f"{name}{centre}_i16"] = fraction(*spread)
        for name, spread in DISPERSIONS.items():
            columns[f"sigmav{name}_to_sigmav3d{centre}_i16"] = fraction(*spread)
        for name in "rnv":
            columns[f"sigma{name}_eigenvecs{centre}_u16"] = rng.integers(0, 65_340, count, "u2")
    return columns


def particles(rng: Rng, halos: Arrays, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rvint and the packed ids of `counts` particles around each halo."""
    total = int(counts.sum())

    def around(centre: np.ndarray, width: np.ndarray) -> np.ndarray:
        noise = rng.standard_normal(total, np.float32) * np.repeat(width, counts)
        return np.asarray(np.repeat(centre, counts) + noise).astype(np.int32)

    radius = halos["r100_com"]
    to_steps = HEADER["VelZSpace_to_kms"] * 2048 / 6000
    rvint = np.empty((total, 3), np.int32)
    pid = (rng.random(total, np.float32) < 0.6).astype(np.int64) << 48
    for axis in range(3):
        x, v = halos["x_com"][:, axis], halos["v_com"][:, axis]
        position = (around(x * 1e6, radius * 3e5) + 500_000) % 1_000_000 - 500_000
        velocity = around(v * to_steps + 2048, halos["sigmav3d_com"] * to_steps * 0.58)
        rvint[:, axis] = position << 12 | velocity.clip(0, 4095)
        index = around((x + 0.5) * LATTICE, radius * LATTICE * 2.5) % LATTICE
        pid |= index.astype(np.int64) << 16 * axis
    density = np.sqrt(halos["SO_central_density"])
    pid |= around(density / 2, density / 6).clip(0, 1023).astype(np.int64) << 49
    return rvint, pid.view(np.uint64)


def cleaning_columns(rng: Rng, halos: Arrays, first: int) -> Arrays:
    """Merges some small halos into the next row's; `first` counts the earlier superslabs' halos."""
    members, count = halos["N"], len(halos["N"])
    index = STEP * 10**12 + first + np.arange(count)
    gone = (rng.random(count) < 0.045) & (members < np.roll(members, -1))
    gone &= ~np.roll(gone, -1)
    gone[-1] = False
    gained = np.roll(members * gone, 1)
    history = rng.uniform(0.6, 1, (count, len(HEADER["TimeSliceRedshiftsPrev"]))).astype("f4")
    to_kms = np.float32(HEADER["VelZSpace_to_kms"])
    columns: Arrays = {
        "N_total": (members + gained) * ~gone,
        "N_merge": gained,
        "haloindex": index.astype(np.uint64),
        "is_merged_to": np.where(gone, index + 1, -1),
        "haloindex_mainprog": index - 10**13 + rng.integers(-500, 500, count),
        "v_L2com_mainprog": halos["v_L2com"] * history[:, :1] * to_kms,
        "N_mainprog": (members[:, None] * history).astype(np.uint32),
    }
    for name in ("vcirc_max_L2com", "sigmav3d_L2com"):
        columns[f"{name}_mainprog"] = halos[name][:, None] * history * to_kms
    for sample in "AB":
        moved = np.roll(halos[f"npout{sample}"] * gone, 1)
        columns[f"npout{sample}_merge"] = moved
        columns[f"npstart{sample}_merge"] = np.where(moved > 0, starts(moved), -999)
    return columns


def hash_decoded_bytes(path: Path) -> None:
    """Give a file the MD5s, and the library version, of Python asdf before 5.3."""
    data = bytearray(path.read_bytes())
    version = re.search(rb"asdf_library:.*?version: ([\w.]+)", data, re.DOTALL)
    if version:
        data[version.start(1) : version.end(1)] = b"2.7.0".ljust(len(version[1]))
    at = data.index(BLOCK_MAGIC)
    while data.startswith(BLOCK_MAGIC, at):
        allocated, used, size = struct.unpack_from(">3Q", data, at + SIZES_AT)
        start, decoded = at + BLOCK_HEADER_BYTES, bytearray(size)
        BlscCompressor().decompress([bytes(data[start : start + used])], memoryview(decoded))
        data[start - MD5_BYTES : start] = hashlib.md5(decoded).digest()
        at = start + allocated
    path.write_bytes(data)


def list_checksums(folder: Path) -> None:
    names = sorted(path.name for path in folder.glob("*.asdf"))
    (folder / "checksums.crc32").write_bytes(subprocess.check_output(["cksum", *names], cwd=folder))


def write(folder: Path, slab: int, arrays: Arrays, packed: bool = False) -> None:
    """Write one file with the filters of the real ones."""
    file = asdf.AsdfFile({"header": HEADER, "data": arrays}, version="1.5.0")
    for array in arrays.values():
        options: dict[str, int | str] = {"typesize": array.itemsize}
        if packed:
            options = {"typesize": 12 if array.ndim == 2 else 8, "shuffle": "bitshuffle"}
            options |= {"chunk_bytes": 12 * MIB, "block_bytes": 3 * MIB}
        file.set_array_compression(array, "blsc", **options)
    path = folder / f"{folder.name}_{slab:03d}.asdf"
    folder.mkdir(parents=True, exist_ok=True)
    file.write_to(path)
    hash_decoded_bytes(path)


def write_catalog(root: Path, count: int, superslabs: int) -> None:
    # More threads would make the order of a chunk's blocks vary from run to run.
    blosc.set_nthreads(1)
    redshift, cleaning = root / REDSHIFT, root / "cleaning/sim/z0.500"
    for slab in range(superslabs):
        rng = np.random.default_rng([SEED, slab])
        first, end = (count * edge // superslabs for edge in (slab, slab + 1))
        halos = halo_columns(rng, end - first, slab / superslabs - 0.5)
        cleaned = cleaning_columns(rng, halos, first)
        rows = np.append(np.diff(halos["npstartA"]).astype(np.int64), halos["npoutA"][-1])
        rvint, pid = particles(rng, halos, rows)
        gained_rvint, gained_pid = particles(rng, halos, cleaned["npoutA_merge"])
        gained = {"rvint_A": gained_rvint, "packedpid_A": gained_pid}
        write(redshift / "halo_info", slab, halos)
        write(cleaning / "cleaned_halo_info", slab, cleaned)
        write(redshift / "halo_rv_A", slab, {"rvint": rvint}, True)
        write(redshift / "halo_pid_A", slab, {"packedpid": pid}, True)
        write(cleaning / "cleaned_rvpid", slab, gained, True)
    for folder in (*redshift.iterdir(), *cleaning.iterdir()):
        list_checksums(folder)
