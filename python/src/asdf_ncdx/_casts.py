"""Refuses what the filters of numcodecs would wrap, or misread, without a word."""

from typing import Any

import numpy as np
from numcodecs.compat import ensure_ndarray


def check_filter(codec: Any, data: Any) -> None:
    """Raises ValueError if a codec that casts cannot store the data."""
    if codec.codec_id == "astype":
        dtype, stored = codec.decode_dtype, codec.encode_dtype
    elif codec.codec_id in ("delta", "fixedscaleoffset", "quantize"):
        dtype, stored = codec.dtype, codec.astype
    else:
        return
    given = ensure_ndarray(data).reshape(-1)
    # Differences of integers wrap both ways, so they suit any bytes.
    whole_steps = codec.codec_id == "delta" and dtype.kind in "iu"
    if given.dtype != dtype and not whole_steps:
        raise ValueError(f"it is set up for {dtype.str}, but is given {given.dtype.str}")
    values = given.view(dtype)
    with np.errstate(all="ignore"):
        if whole_steps:
            wrong = codec.decode(codec.encode(values)) != values
        elif codec.codec_id == "delta":
            steps = np.diff(values, prepend=dtype.type(0))
            # A step that is not finite spoils every later value.
            wrong = ~np.isfinite(steps.astype(stored)) | _overflows(steps, values, stored)
        elif codec.codec_id == "fixedscaleoffset":
            wrong = _overflows_when_scaled(codec, values)
        elif codec.codec_id == "quantize":
            wrong = _overflows(codec.encode(values), values, stored)
        else:
            wrong = _overflows(values, values, stored)
    if wrong.any():
        raise ValueError(f"it cannot store {values[wrong.argmax()]} as {stored.str}")


def _overflows_when_scaled(codec: Any, values: np.ndarray) -> np.ndarray:
    scaled = np.around((values - codec.offset) * codec.scale)
    wrong = _overflows(scaled, values, codec.astype)
    if values.dtype.kind in "iu":
        # The arithmetic is done in the values' own type, where it may wrap too.
        wide = np.around((values.astype(float) - codec.offset) * codec.scale)
        rounding = 1 + 1e-12 * abs(codec.scale) * np.abs(values.astype(float))
        wrong |= np.abs(scaled - wide) > rounding
    return wrong


def _overflows(results: np.ndarray, values: np.ndarray, stored: np.dtype[Any]) -> np.ndarray:
    """Which results, each made from one of the values, lie outside the stored type."""
    wrong: np.ndarray
    if stored.kind in "fc":
        wrong = np.isfinite(values) & ~np.isfinite(results.astype(stored))
    elif stored.kind in "iu" and results.dtype.kind == "f":
        whole = np.trunc(results.astype(float))
        wrong = ~((whole >= np.iinfo(stored).min) & (whole < float(np.iinfo(stored).max + 1)))
    else:
        wrong = results.astype(stored) != results
    return wrong
