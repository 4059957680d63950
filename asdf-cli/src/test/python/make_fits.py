"""Write FITS files and images into a folder, for check_fits.py."""

import io
import sys
from pathlib import Path
from typing import Any

import asdf
import numpy as np
from astropy.io import fits

RNG = np.random.default_rng(7)


def image(name: str, dtype: str, **cards: float) -> fits.ImageHDU:
    """An extension whose stored values span the type, with cards that astropy does not apply."""
    kind = np.dtype(dtype)
    if kind.kind == "f":
        values = RNG.normal(0, 100, (5, 7)).astype(kind)
    else:
        span = np.iinfo(kind)
        values = RNG.integers(span.min, span.max, (5, 7), kind, endpoint=True)
    values[1, 2] = 99
    hdu = fits.ImageHDU(values, name=name)
    if "BLANK" in cards:
        cards["BLANK"] = int(cards["BLANK"])
    hdu.header.update(cards)
    return hdu


def images() -> list[fits.ImageHDU]:
    types = ["u1", "i1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"]
    hdus = [image(dtype.upper(), dtype) for dtype in types]
    for dtype in ["u1", "i2", "i4", "i8"]:
        hdus.append(image(f"SCALED_{dtype}", dtype, BSCALE=0.3, BZERO=-7.1, BLANK=99))
        hdus.append(image(f"BLANK_{dtype}", dtype, BLANK=99))
    hdus.append(image("BLANK_U2", "u2", BLANK=99 - 32768))
    hdus.append(image("SCALED_F4", "f4", BSCALE=2.5, BZERO=1))
    hdus.append(fits.ImageHDU(RNG.integers(0, 65536, (3, 300, 700), "u2"), name="CUBE"))
    return hdus


def table() -> fits.BinTableHDU:
    fields = [("n", "u2"), ("ok", "?"), ("s", "S3"), ("m", "f4", (2, 3)), ("big", "u8")]
    rows = np.array([(1, True, "a", 0.5, 2**64 - 1), (65535, False, "abc", 2, 0)], fields)
    rows["m"] += np.arange(6).reshape(2, 3)
    return fits.BinTableHDU(rows, name="ROWS")


def with_asdf(hdus: list[Any]) -> fits.HDUList:
    """The nodes have a wrong shape and datatype, since those of the HDU count."""
    stream = io.BytesIO()
    asdf.AsdfFile({"own": np.arange(5)}).write_to(stream, include_block_index=False)
    rest = "datatype: int8, byteorder: little, shape: [1]"
    nodes = "".join(
        f"{hdu.name}: !core/ndarray-1.1.0 {{source: 'fits:{source}', {rest}}}\n"
        for number, hdu in enumerate(hdus, 1)
        for source in [number if number % 2 else f"{hdu.name},1"]
    )
    data = np.frombuffer(stream.getvalue().replace(b"own:", nodes.encode() + b"own:"), "u1")
    column = fits.Column("ASDF_METADATA", f"{data.size}B", array=data[None])
    return fits.HDUList(
        [fits.PrimaryHDU(), *hdus, fits.BinTableHDU.from_columns([column], name="ASDF")]
    )


def pictures() -> dict[str, np.ndarray]:
    sky = RNG.normal(10, 1, (90, 130)) + RNG.pareto(1.5, (90, 130))
    sky[3, 5:9] = np.nan
    sky[4, 0] = np.inf
    wide = RNG.normal(0, 1, (10, 4100)).astype("f4")
    wide[:3, :4] = np.nan
    return {
        "sky": sky,
        "wide": wide,
        "small": RNG.normal(0, 1, (6, 7)).astype("f2"),
        "even": RNG.lognormal(0, 1, (20, 22)),
        "masked": np.ma.masked_less(RNG.integers(-5, 500, (40, 50)), 0),
        "huge": RNG.integers(0, 2**64 - 1, (40, 50), "u8"),
        "ramp": RNG.poisson(90, (3, 40, 50)).astype("u2"),
        "cube": RNG.normal(0, 1, (5, 40, 50)),
    }


def main(folder: Path) -> None:
    lone = fits.PrimaryHDU(np.arange(6, dtype="f4").reshape(2, 3))
    lone.header["OBJECT"] = ("it's M31 / Andromeda", "a target")
    lone.header["LONG"] = "word " * 40 + "end"
    lone.header["HIERARCH ESO DET GAIN"] = 1.5e-30
    lone.header["UNSET"] = None
    lone.header["HISTORY"] = "= first"
    lone.header["HISTORY"] = "second"
    lone.writeto(folder / "lone.fits")
    twins = [fits.ImageHDU(np.full((2, 2), ver), name="SCI", ver=ver) for ver in (1, 2)]
    fits.HDUList([fits.PrimaryHDU(), *twins, fits.ImageHDU(np.ones(2)), table()]).writeto(
        folder / "twins.fits"
    )
    fits.HDUList([fits.PrimaryHDU(), *images()]).writeto(folder / "several.fits")
    with_asdf([*images(), table()]).writeto(folder / "embedded.fits")
    fits.CompImageHDU(np.ones((8, 8), "i2")).writeto(folder / "tiled.fits")
    asdf.AsdfFile(pictures()).write_to(folder / "pictures.asdf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
