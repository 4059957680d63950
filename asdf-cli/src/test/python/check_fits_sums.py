"""Checks with astropy that every HDU of a folder's FITS files has both checksums, and right."""

import sys
from pathlib import Path

from astropy.io import fits

PRESENT_AND_RIGHT = 1

paths = sorted(Path(sys.argv[1]).glob("*.fits"))
assert paths
for path in paths:
    with fits.open(path) as hdus:
        hdus.verify("exception")
        for hdu in hdus:
            assert hdu.verify_datasum() == PRESENT_AND_RIGHT, (path, hdu.name)
            assert hdu.verify_checksum() == PRESENT_AND_RIGHT, (path, hdu.name)
