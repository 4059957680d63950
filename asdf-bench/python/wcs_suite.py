"""The `wcs` suite: many points, and a cutout chosen on the sky, beside gwcs."""

import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Any

import asdf
import numpy as np
from astropy.io import fits

from cases import Case
from reading import CUTOUT_SIDE, configure, crc_of
from timing import CLI, Timing, measure, measure_process, output_of, scratch_beside, time_in_jvm
from workloads import SEED

POINTS = 1_000_000
POSITIONS = 1000
STAMP_SIDE = 64
TOLERANCES = {"to-sky": 1e-9, "to-pixel": 1e-6}


def load(path: Path) -> tuple[Any, np.ndarray]:
    """The WCS, and the image's width and height."""
    with asdf.open(path, lazy_load=False) as file:
        return file["roman"]["meta"]["wcs"], np.array(file["roman"]["data"].shape[::-1])


def problem(action: str, path: Path) -> tuple[Any, Any]:
    """The function of gwcs, and its arguments."""
    wcs, size = load(path)
    pixels = np.random.default_rng(SEED).random((2, POINTS)) * (size[:, None] - 1)
    return (wcs, pixels) if action == "to-sky" else (wcs.invert, wcs(*pixels))


def peer_points(action: str, path: Path, threads: int) -> Timing:
    function, points = problem(action, path)
    return measure(lambda: function(*points), lambda result: len(result[0]))


def our_points(action: str, path: Path, threads: int) -> Timing:
    """The last bits differ, so the values are compared here and the CRC is only their count."""
    function, points = problem(action, path)
    with scratch_beside(path) as given, scratch_beside(path) as results:
        asdf.AsdfFile({"first": points[0], "second": points[1]}).write_to(given)
        timing = time_in_jvm("WcsBench", path, threads, action, given, results)
        with asdf.open(results) as file:
            error = np.abs(np.array([file["first"], file["second"]]) - function(*points)).max()
    if not error <= TOLERANCES[action]:
        sys.exit(f"{action}: our values differ from those of gwcs by {error}")
    return timing


def target(path: Path) -> tuple[float, float]:
    wcs, size = load(path)
    ra, dec = wcs(*(size // 2))
    return float(ra), float(dec)


def peer_cutout(path: Path, threads: int, verify: bool = False) -> Timing:
    ra, dec = target(path)

    def read() -> list[np.ndarray]:
        with asdf.open(path, memmap=True, validate_checksums=verify) as file:
            pixel = file["roman"]["meta"]["wcs"].invert(ra, dec)
            x, y = (max(0, round(float(centre)) - CUTOUT_SIDE // 2) for centre in pixel)
            return [np.array(file["roman"]["data"][y : y + CUTOUT_SIDE, x : x + CUTOUT_SIDE])]

    configure(threads)
    return measure(read, crc_of)


def our_cutout(path: Path, threads: int) -> Timing:
    return time_in_jvm("WcsBench", path, threads, "cutout", *target(path))


def positions(ours: bool, path: Path, threads: int) -> Timing:
    """A whole process that writes a FITS file for each row of a table."""
    wcs, size = load(path)
    pixels = np.random.default_rng(SEED).integers(size, size=(POSITIONS, 2)).T
    with scratch_beside(path) as scratch:
        table, folder = scratch.with_name("positions.csv"), scratch.with_name("cutouts")
        np.savetxt(table, np.transpose(wcs(*pixels)), delimiter=",", header="ra,dec", comments="")
        options = ["--positions", table, "--size", STAMP_SIDE, "--threads", threads]
        script = Path(__file__).with_name("positions_peer.py")
        peer = [sys.executable, script, path, table, folder, STAMP_SIDE]
        command = [CLI, "cutout", path, folder, *options] if ours else peer

        def crc_of_files() -> int:
            files = sorted(folder.iterdir())
            names = ("SCI", "ERR", "DQ")
            return crc_of([fits.getdata(f, name, memmap=False) for f in files for name in names])

        def clear() -> None:
            shutil.rmtree(folder, ignore_errors=True)

        return Timing(measure_process(lambda: output_of(*command), clear).ms, crc_of_files())


def points_case(action: str, threads: int) -> Case:
    peer, ours = partial(peer_points, action), partial(our_points, action)
    return Case(action, "exposure_lz4", threads, peer, ours, note="a million points")


CASES = [
    *(points_case(action, threads) for action in TOLERANCES for threads in (1, 2)),
    Case(
        "sky-cutout",
        "exposure_lz4",
        2,
        partial(peer_cutout, verify=True),
        our_cutout,
        checks="both",
    ),
    Case(
        "positions",
        "exposure_lz4",
        2,
        partial(positions, False),
        partial(positions, True),
        checks="we",
        note="1,000 FITS files, whole processes",
    ),
]
