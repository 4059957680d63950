"""Makes images whose gwcs takes pixels with units, and checks their cutouts from (45, 25)."""

import sys
from pathlib import Path
from typing import Any

import asdf
import gwcs
import numpy as np
from astropy import coordinates
from astropy.modeling import models
from astropy.units import deg, pix, pixel_scale


def planes() -> dict[str, Any]:
    shift = models.Shift(-40 * pix) & models.Shift(-30 * pix)
    scale = models.Multiply(1e-3 * deg / pix) & models.Multiply(2e-3 * deg / pix)
    affine = models.AffineTransformation2D(np.eye(2) * 1e-3 * deg, translation=[0, 0] * deg)
    affine.input_units_equivalencies = {axis: pixel_scale(1 * deg / pix) for axis in "xy"}
    return {
        "affine": shift | affine,
        "scale": scale,
        "swapped": models.Mapping((1, 0)) | shift | scale,
        "plain-first": (models.Scale(2) & models.Scale(2)) | shift | scale,
    }


def make(folder: Path) -> None:
    detector = gwcs.Frame2D(name="detector", unit=(pix, pix))
    world = gwcs.CelestialFrame(name="world", reference_frame=coordinates.ICRS())
    rotation = models.RotateNative2Celestial(270 * deg, 66 * deg, 180 * deg)
    for name, plane in planes().items():
        transform = plane | models.Pix2Sky_TAN() | rotation
        if name != "scale":
            transform.bounding_box = ((-0.5 * pix, 79.5 * pix), (-0.5 * pix, 89.5 * pix))
        wcs = gwcs.WCS([(detector, transform), (world, None)])
        asdf.AsdfFile({"data": np.zeros((80, 90)), "wcs": wcs}).write_to(folder / f"{name}.asdf")


def check(folder: Path) -> None:
    for name in planes():
        with (
            asdf.open(folder / f"{name}.asdf") as source,
            asdf.open(folder / f"cut-{name}.asdf") as cutout,
        ):
            for x, y in (0.0, 0.0), (9.0, 2.0), (3.5, 9.0):
                sky = source["wcs"].pixel_to_world_values(x + 45, y + 25)
                found = cutout["wcs"].pixel_to_world_values(x, y)
                np.testing.assert_allclose(found, sky, rtol=0, atol=1e-10, equal_nan=False)
                # gwcs cannot invert this one, even before it is cut.
                if name != "affine":
                    back = cutout["wcs"].world_to_pixel_values(*sky)
                    np.testing.assert_allclose(back, (x, y), rtol=0, atol=1e-6)


if __name__ == "__main__":
    {"make": make, "check": check}[sys.argv[1]](Path(sys.argv[2]))
