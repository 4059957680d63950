"""A tree of everything that asdf4j writes. Specimen.java builds the same one in Java."""

from typing import Any

import asdf
import numpy as np

HISTORY = "Made up: é, 'quoted'"
COUNT = 300
SHAPE = (6, 50)


def reals(count: int) -> np.ndarray:
    values = np.arange(count) / 7 - 3
    values[:4] = np.nan, np.inf, -np.inf, 1e-30
    return values


def every_datatype() -> dict[str, np.ndarray]:
    index = np.arange(COUNT, dtype=np.uint64)
    bits = index * np.uint64(0x9E3779B97F4A7C15)
    integers = (f"{sign}int{width}" for sign in ("", "u") for width in (8, 16, 32, 64))
    flat = {name: bits.astype(name) for name in integers} | {
        "uint64": bits >> np.uint64(1),
        "float16": (index * 211 % 0x7C00).astype("u2").view("f2"),
        "float32": reals(COUNT).astype("f4"),
        "float64": reals(COUNT),
        "complex64": reals(2 * COUNT).astype("f4").view("c8"),
        "complex128": reals(2 * COUNT).view("c16"),
        "bool8": index % 3 == 0,
    }
    return {name: array.reshape(SHAPE).copy() for name, array in flat.items()} | {
        "ucs4": np.array([["é", ""], ["a\N{TELESCOPE}b", "no"]]),
        "ascii": np.array([b"yes", b"0", b"", b"a b"]),
    }


def large(rows: int) -> np.ndarray:
    index = np.arange(rows * 1001).reshape(rows, 1001)
    return (index // 3 + index * index % 7).astype("i4")


def tree() -> dict[str, Any]:
    index = np.arange(COUNT, dtype="i4").reshape(SHAPE)
    base = index * index
    record = [("id", "u2"), ("position", "f4", 2), ("inner", [("flag", "?"), ("name", "S2")])]
    rows = [(65535 - i, (i / 4, -1 - i), (i % 2, f"n{i}")) for i in range(5)]
    return {
        "types": every_datatype(),
        "big-endian": base.astype(">i4"),
        "nested": np.array(rows, record),
        "record": np.array(rows, record)["inner"].copy(),
        "masked": np.ma.array(base.copy(), mask=index % 3 == 0),
        "views": [base, base[::-2, 3:40:5], base[2]],
        "empty": np.zeros(0),
        "single": np.array(7, "i2"),
        "integers": [asdf.IntegerType(7**100), asdf.IntegerType(-(7**100))],
        "words": ["yes", "017", "12:30:45", "", "1e5", " a: b", "~", "null"],
        "floats": [1e10, 1e-7, 0.1, -0.0, float("nan"), float("-inf")],
        "others": [True, None, 2**63 - 1, 1.5 - 2j],
    }
