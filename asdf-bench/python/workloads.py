"""The benchmark files: seeded, synthetic, and shaped like real ASDF products.

At scale 1 each Abacus file decodes to 512 MB and each image file to 401 MB.
Arrays are under `data`.
"""

import hashlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import asdf
import blosc
import numpy as np

from aurora_file import write_time_slice
from blsc import BLOCK_BYTES, CHUNK_BYTES
from catalog_files import write_catalog
from exposure import exposure_wcs

SEED = 20240229
MIB = 1 << 20
ABACUS_BYTES = 512_000_000
IMAGE_SIDE = 4088
PARTICLES_PER_GROUP = 64
HALO_ROW_BYTES = 80
CHECKSUM_OFFSET = 38
SUPERSLAB_HALOS = 250_000
TIME_SLICE_ROWS = 20_000_000

Arrays = dict[str, np.ndarray]
Tree = dict[str, Any]
Rng = np.random.Generator


def scaled(count: int, scale: float) -> int:
    return max(1, round(count * scale))


def clustered(rng: Rng, count: int, low: float, high: float, spread: float) -> np.ndarray:
    """Values in consecutive groups, each scattered about its own random centre."""
    centres = rng.uniform(low, high, count // PARTICLES_PER_GROUP + 1).astype(np.float32)
    scatter = rng.standard_normal(count, np.float32) * np.float32(spread)
    return np.repeat(centres, PARTICLES_PER_GROUP)[:count] + scatter


def rvint(rng: Rng, scale: float) -> Arrays:
    """Per axis: 20 bits of position above 12 bits of velocity, in spatial order."""
    count = scaled(ABACUS_BYTES // 12, scale)
    packed = np.empty((count, 3), np.int32)
    for axis in range(3):
        position = clustered(rng, count, -490_000, 490_000, 300).astype(np.int32)
        velocity = clustered(rng, count, 1900, 2200, 80).clip(0, 4095).astype(np.int32)
        packed[:, axis] = (position << 12) | velocity
    return {"rvint": packed}


def pid(rng: Rng, scale: float) -> Arrays:
    """Three 15-bit lattice indices, a tag bit and a 10-bit density code."""
    count = scaled(ABACUS_BYTES // 8, scale)
    packed = np.zeros(count, np.uint64)
    for shift in (0, 16, 32):
        packed |= clustered(rng, count, 100, 6800, 4).astype(np.uint64) << np.uint64(shift)
    packed |= (rng.random(count, np.float32) < 0.1).astype(np.uint64) << np.uint64(48)
    packed |= clustered(rng, count, 5, 40, 3).clip(0, 1023).astype(np.uint64) << np.uint64(49)
    return {"packedpid": packed}


def halos(rng: Rng, scale: float) -> Arrays:
    count = scaled(ABACUS_BYTES // HALO_ROW_BYTES, scale)

    def lognormal(median: float) -> np.ndarray:
        return np.float32(median) * np.exp(np.float32(0.4) * rng.standard_normal(count, np.float32))

    def fraction(*shape: int) -> np.ndarray:
        return rng.normal(15_000, 3_000, shape).clip(0, 32_000).astype(np.int16)

    members = (35 * (1 + rng.pareto(1.2, count))).clip(0, 1e6).astype(np.uint32)
    sampled = members // np.uint32(33)
    position = np.stack([clustered(rng, count, -0.5, 0.5, 1e-3) for _ in range(3)], axis=1)
    return {
        "id": np.cumsum(rng.integers(1, 1000, count, np.uint64)),
        "npstartA": np.cumsum(sampled, dtype=np.uint64) - sampled,
        "npoutA": sampled,
        "N": members,
        "x_com": position,
        "v_com": rng.standard_normal((count, 3), np.float32) * np.float32(1e-3),
        "r100_com": lognormal(2e-4),
        "sigmav3d_com": lognormal(5e-4),
        "vcirc_max_com": lognormal(4e-4),
        "SO_radius": lognormal(1e-4),
        "SO_central_density": lognormal(500),
        "r25_com_i16": fraction(count),
        "r50_com_i16": fraction(count),
        "r75_com_i16": fraction(count),
        "sigmar_com_i16": fraction(count, 3),
    }


def image(rng: Rng, scale: float) -> Arrays:
    """Noisy float planes that barely compress, a flat one, and a sparse quality mask."""
    shape = (scaled(IMAGE_SIDE, scale), IMAGE_SIDE)

    def noisy(level: float, sigma: float) -> np.ndarray:
        return np.float32(level) + np.float32(sigma) * rng.standard_normal(shape, np.float32)

    flagged = rng.random(shape, np.float32) < 0.02
    flags = np.uint32(1) << rng.integers(0, 12, shape, np.uint32)
    return {
        "data": noisy(0.6, 0.15),
        "err": noisy(0.15, 0.01),
        "var_poisson": noisy(0.004, 0.001),
        # Read noise takes few distinct values, which gives LZ4 many short matches.
        "var_rnoise": noisy(0.018, 0.002).astype(np.float16).astype(np.float32),
        "var_flat": np.zeros(shape, np.float32),
        "dq": flags * flagged,
    }


def smooth_cube(rng: Rng, scale: float) -> Arrays:
    """A float32 field of 256^3 values: plane waves whose strength falls with their frequency."""
    side = max(8, round(256 * scale ** (1 / 3)))
    z, y, x = np.meshgrid(*[np.linspace(0, 2 * np.pi, side)] * 3, indexing="ij", sparse=True)
    cube = np.zeros((side, side, side))
    for frequency in range(1, 13):
        a, b, c, phase = rng.normal(0, frequency, 4)
        cube += np.sin(a * x + b * y + c * z + phase) / frequency
    return {"cube": cube.astype("<f4")}


def node_tree(rng: Rng, scale: float) -> Tree:
    """Each entry is 20 YAML nodes, counting keys."""
    entries = [
        {
            "name": f"exposure_{index:06d}",
            "visit": int(rng.integers(1, 100_000)),
            "start_mjd": float(rng.uniform(61_000, 62_000)),
            "valid": bool(rng.random() < 0.9),
            "pointing": {"ra": float(rng.uniform(0, 360)), "dec": float(rng.uniform(-90, 90))},
            "offset": rng.normal(size=3).tolist(),
        }
        for index in range(scaled(5_000, scale))
    ]
    return {"entries": entries}


@dataclass(frozen=True)
class Storage:
    label: str | None
    options: dict[str, int | str] = field(default_factory=dict)

    def codec(self, with_block_size: bool = True) -> str:
        """The same settings in the words of `--codec`."""
        if self.label != "blsc":
            return self.label or "none"
        shuffle = "bit" if self.options.get("shuffle") == "bitshuffle" else "byte"
        chunk_size = self.options.get("chunk_bytes", CHUNK_BYTES)
        text = f"blosc:cname=zstd,clevel=1,shuffle={shuffle},chunksize={chunk_size}"
        if "typesize" in self.options:
            text += f",typesize={self.options['typesize']}"
        block_size = self.options.get("block_bytes", BLOCK_BYTES)
        return f"{text},blocksize={block_size}" if with_block_size else text


def particle_storage(typesize: int) -> Storage:
    # Blosc 1 bit-shuffles a block only if it holds a multiple of 8 elements. With
    # typesize 12 that is true of 3 MiB blocks and not of 512 KiB ones.
    sizes = {"typesize": typesize, "chunk_bytes": 12 * MIB, "block_bytes": 3 * MIB}
    return Storage("blsc", {"shuffle": "bitshuffle", **sizes})


ARRAY_FILES: dict[str, tuple[Callable[[Rng, float], Arrays], Storage]] = {
    "abacus_rvint": (rvint, particle_storage(12)),
    "abacus_pid": (pid, particle_storage(8)),
    "abacus_halos": (halos, Storage("blsc")),
    "image_lz4": (image, Storage("lz4")),
    "image_blsc": (image, Storage("blsc")),
    "image_zlib": (image, Storage("zlib")),
    "image_none": (image, Storage(None)),
    "smooth_cube": (smooth_cube, Storage(None)),
}
TREE_FILES: dict[str, Callable[[Rng, float], Tree]] = {"tree_nodes": node_tree}
# Folders, by their number of superslabs.
CATALOGS = {"catalog": 4, "catalog_tenfold": 40}


def write_arrays(path: Path, arrays: Arrays, storage: Storage) -> None:
    file = asdf.AsdfFile({"data": arrays})
    for array in arrays.values():
        # asdf hands compressors plain bytes, so the element size has to be passed on.
        typesize = {"typesize": array.itemsize} if storage.label == "blsc" else {}
        file.set_array_compression(array, storage.label, **{**typesize, **storage.options})
    file.write_to(path)


def write_hashing_decoded(path: Path, source: Path) -> None:
    """A copy of a file of one block, with the MD5 and the signature that asdf 2 would give it."""
    with asdf.open(source) as file:
        (array,) = file["data"].values()
        digest = hashlib.md5(np.asarray(array).data).digest()
    content = bytearray(source.read_bytes())
    version = content.index(b"version: ", content.index(b"asdf_library:")) + len(b"version: ")
    content[version] = ord("2")
    start = content.index(b"\xd3BLK") + CHECKSUM_OFFSET
    content[start : start + len(digest)] = digest
    path.write_bytes(content)


def write_exposure(path: Path, rng: Rng, scale: float) -> None:
    arrays = image(rng, scale)
    meta = {"wcs": exposure_wcs(rng, arrays["data"].shape)}
    asdf.AsdfFile({"roman": {"meta": meta, **arrays}}).write_to(path, all_array_compression="lz4")


def workload(name: str, folder: Path, scale: float) -> Path:
    """The path of a workload, which is written first if it is missing."""
    suffix = "" if name in CATALOGS else ".asdf"
    path = folder / (f"{name}{suffix}" if scale == 1 else f"{name}-{scale:g}{suffix}")
    if not path.exists():
        print(f"Writing {path}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        rng = np.random.default_rng(SEED)
        if name in TREE_FILES:
            asdf.AsdfFile(TREE_FILES[name](rng, scale)).write_to(partial)
        elif name in CATALOGS:
            superslabs = CATALOGS[name]
            write_catalog(partial, superslabs * scaled(SUPERSLAB_HALOS, scale), superslabs)
        elif name == "aurora":
            write_time_slice(partial, scaled(TIME_SLICE_ROWS, scale))
        elif name == "abacus_rvint_decoded":
            write_hashing_decoded(partial, workload("abacus_rvint", folder, scale))
        elif name == "exposure_lz4":
            write_exposure(partial, rng, scale)
        else:
            generate, storage = ARRAY_FILES[name]
            # More threads would make the order of a chunk's blocks vary from run to run.
            blosc.set_nthreads(1)
            write_arrays(partial, generate(rng, scale), storage)
        partial.rename(path)
    return path
