"""A made-up WCS with the steps and sizes of a Roman level 2 exposure."""

from typing import Any

import numpy as np
from astropy import coordinates, units
from astropy.modeling import models
from gwcs import WCS, CelestialFrame, Frame2D
from gwcs.geometry import CartesianToSpherical, SphericalToCartesian

DEGREE = 5
ARCSEC_PER_PIXEL = 0.11
POWERS = [(i, j) for i in range(DEGREE + 1) for j in range(DEGREE + 1 - i)]


def polynomial(coefficients: np.ndarray) -> Any:
    named = {f"c{i}_{j}": value for (i, j), value in zip(POWERS, coefficients, strict=True)}
    return models.Polynomial2D(DEGREE, **named)


def distortion(rng: np.random.Generator, half: float) -> Any:
    """From pixels about the centre to arcseconds, with a fitted inverse."""
    order = np.array([i + j for i, j in POWERS])
    forward = rng.normal(0, 0.2, (2, len(POWERS))) / half**order
    forward[0, POWERS.index((1, 0))] += ARCSEC_PER_PIXEL
    forward[1, POWERS.index((0, 1))] += ARCSEC_PER_PIXEL
    both = models.Mapping((0, 1, 0, 1))
    model = both | polynomial(forward[0]) & polynomial(forward[1])

    pixels = rng.uniform(-half, half, (2, 2000))
    reach = half * ARCSEC_PER_PIXEL
    u, v = np.array(model(*pixels)) / reach
    terms = np.stack([u**i * v**j for i, j in POWERS], axis=1)
    back = np.linalg.lstsq(terms, pixels.T)[0].T / reach**order
    model.inverse = both | polynomial(back[0]) & polynomial(back[1])
    return model


def each(model: Any) -> Any:
    return model & model.copy()


def exposure_wcs(rng: np.random.Generator, shape: tuple[int, ...]) -> Any:
    half = max(shape) / 2
    to_telescope = (
        each(models.Shift(1))
        | each(models.Shift(-half - 0.5))
        | distortion(rng, half)
        | models.Shift(1300.0) & models.Shift(-1040.0)
    )
    to_telescope.bounding_box = [(-0.5, side - 0.5) for side in shape]
    aberration = each(models.Scale(1.00002)) | models.Shift(-0.026) & models.Shift(0.021)
    to_sky = (
        each(models.Scale(1 / 3600))
        | SphericalToCartesian(wrap_lon_at=180)
        | models.RotationSequence3D([0.361, 0.289, 60.0, 66.0, -270.0], "zyxyz")
        | CartesianToSpherical(wrap_lon_at=360)
    )
    arcsec = (units.arcsec, units.arcsec)
    return WCS(
        [
            (Frame2D(name="detector", unit=(units.pix, units.pix)), to_telescope),
            (Frame2D(name="v2v3", unit=arcsec), aberration),
            (Frame2D(name="v2v3vacorr", unit=arcsec), to_sky),
            (CelestialFrame(name="world", reference_frame=coordinates.ICRS()), None),
        ]
    )
