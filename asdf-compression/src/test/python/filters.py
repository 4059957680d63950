"""List what numcodecs' filters and checksums make of some arrays, for FiltersTest."""

import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numcodecs
import numpy as np
from numcodecs.compat import ensure_bytes

FLOATS = ["<f2", "<f4", ">f4", "<f8"]
TYPES = [*FLOATS, "|i1", "|u1", ">i2", "<u4", "<i8", "<u8"]


def cases() -> Iterator[tuple[dict[str, Any], np.ndarray]]:
    values = np.random.default_rng(1).uniform(2, 30, 200)
    signed = (values - 16) * np.logspace(-9, 1, values.size)
    for dtype, stored in itertools.product(TYPES, TYPES):
        types = {"dtype": dtype, "astype": stored}
        yield {"id": "astype", "decode_dtype": dtype, "encode_dtype": stored}, values.astype(dtype)
        yield {"id": "fixedscaleoffset", "offset": 1.3, "scale": 3.7, **types}, values.astype(dtype)
    for dtype, stored in itertools.product(FLOATS, FLOATS):
        types = {"dtype": dtype, "astype": stored}
        yield {"id": "astype", "decode_dtype": dtype, "encode_dtype": stored}, signed.astype(dtype)
        yield {"id": "delta", **types}, values.astype(dtype)
        for digits in (-1, 0, 2):
            yield {"id": "quantize", "digits": digits, **types}, signed.astype(dtype)
    for name in ("crc32", "adler32", "fletcher32"):
        for size in (1, 2, 140_001):
            yield {"id": name}, np.full(size, 255, "u1")


def main(target: Path) -> None:
    with target.open("w") as lines:
        for config, plain in cases():
            codec = numcodecs.get_codec(config)
            encoded = codec.encode(plain)
            runs = [ensure_bytes(run).hex() for run in (plain, encoded, codec.decode(encoded))]
            print(json.dumps(config), plain.dtype.str, *runs, sep="\t", file=lines)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
