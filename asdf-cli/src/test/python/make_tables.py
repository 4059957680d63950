"""Writes tables with times in every format and scale, and with columns that the corpus lacks."""

import sys

import asdf
import astropy.units as u
import numpy as np
from astropy.coordinates import SkyCoord
from astropy.table import Column, NdarrayMixin, QTable, Table
from astropy.time import Time, TimeDelta
from astropy.utils import iers

iers.conf.auto_download = False

FORMATS = "iso isot yday fits jd mjd decimalyear byear jyear unix unix_tai gps cxcsec galexsec"

leap_seconds = iers.LeapSeconds.from_erfa()
days_after = [f"{row['year']}-{row['month']:02}-01" for row in leap_seconds if row["year"] > 1972]
before = Time(days_after) - 1.25 * u.s
instants = np.concatenate(
    [before, before + 1.5 * u.s, before - 9 * u.h, Time(["2000-02-29 01:02:03.456789"])]
)
instants.precision = 6

times = QTable()
for scale in ["utc", "tai", "tt", "tdb"]:
    for name in FORMATS.split():
        if scale != "tdb" or name in FORMATS.split()[:9]:
            # astropy reads its own decimal years up to a second off, perhaps into a leap second.
            chosen = instants - 1 * u.h if name == "decimalyear" else instants
            times[f"{name}_{scale}"] = getattr(chosen, scale).copy(name)

others = Table(
    {
        "grid": Time(np.arange(6).reshape(3, 2) * 1e8 - 2e8, format="unix"),
        "plain": NdarrayMixin([1, 2, 3]),
        "delta": TimeDelta([1, -86400.5, 1e9], format="sec"),
        "mag": Column([20.0, 21.5, 19.0], unit=u.ABmag),
        "sky": SkyCoord([1, 2, 3] * u.hourangle, [4, 5, 6] * u.deg, frame="fk5", equinox="J1975"),
        "xyz": SkyCoord(*np.eye(3) * u.pc, representation_type="cartesian"),
    }
)

asdf.AsdfFile({"times": times, "others": others}).write_to(sys.argv[1])
