"""Checks FITS and ASDF images against their source, with astropy and gwcs.

Each line of the list is tab-separated: source, output, first column, first row, width, height.
"""

import sys
import warnings
from pathlib import Path
from typing import Any

import asdf
import numpy as np
from astropy import units
from astropy.io import fits
from astropy.wcs import WCS


def model_of(file: Any) -> Any:
    return file.tree.get("roman", file.tree)


def wcs_of(model: Any) -> Any:
    return model.get("wcs") or model.get("meta", {}).get("wcs")


def assert_same(found: Any, expected: Any) -> None:
    if np.ma.is_masked(expected):
        expected = expected.astype(float).filled(np.nan)
        found = np.ma.filled(found.astype(float), np.nan)
    np.testing.assert_array_equal(found, expected)


def check_fits(output: str, arrays: dict[str, Any], grid: Any, sky: Any) -> None:
    with fits.open(output, memmap=False) as hdus:
        hdus.verify("exception")
        assert hdus[1].name == "SCI"
        for name, expected in arrays.items():
            assert_same(hdus["SCI" if name == "data" else name].data, expected)
        header = hdus[1].header
        units.Unit(header.get("BUNIT", ""))
        if sky is None:
            assert "CTYPE1" not in header
            return
        wcs = WCS(header)
        error = np.hypot(*(np.array(wcs.all_world2pix(*sky, 0, tolerance=1e-8)) - grid)).max()
        assert error <= 1.1 * header.get("SIPMXERR", 0) + 1e-6 < 0.01, (output, error)
        if wcs.sip is not None:
            plane = np.array(wcs.wcs_world2pix(*sky, 1)) - wcs.wcs.crpix[:, None]
            back = np.array(wcs.sip_foc2pix(*plane, 1)) - 1
            assert np.hypot(*(back - grid)).max() < 0.01, output


def check_asdf(output: str, arrays: dict[str, Any], grid: Any, sky: Any) -> None:
    with asdf.open(output) as file:
        model = model_of(file)
        for name, expected in arrays.items():
            assert_same(model[name][...], expected)
        if sky is not None:
            wcs = wcs_of(model)
            np.testing.assert_allclose(wcs(*grid), sky, rtol=0, atol=1e-10)
            inverse = wcs.backward_transform(*sky)
            np.testing.assert_allclose(inverse, grid, rtol=0, atol=0.2)
            assert wcs.bounding_box is None or np.isnan(wcs(-1, 0)[0])


def check(source: str, output: str, x: int, y: int, width: int, height: int) -> None:
    with asdf.open(source) as file:
        model = model_of(file)
        arrays = {
            name: value[..., y : y + height, x : x + width]
            for name, value in model.items()
            if getattr(value, "shape", ())[-2:] == model["data"].shape[-2:] and "border" not in name
        }
        columns, rows = np.linspace(0, width - 1, 23), np.linspace(0, height - 1, 19)
        grid = np.array(np.meshgrid(columns, rows)).reshape(2, -1)
        wcs = wcs_of(model)
        sky = wcs and wcs.forward_transform(grid[0] + x, grid[1] + y)
        (check_fits if output.endswith(".fits") else check_asdf)(output, arrays, grid, sky)


if __name__ == "__main__":
    warnings.simplefilter("ignore", asdf.exceptions.AsdfWarning)
    for line in Path(sys.argv[1]).read_text().splitlines():
        source_name, output_name, *numbers = line.split("\t")
        print(line)
        check(source_name, output_name, *map(int, numbers))
