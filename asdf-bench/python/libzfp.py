"""The zfp suite. The peer is libzfp on one thread, called through ctypes."""

import ctypes
import sys
import zlib
from ctypes import c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import asdf
import numpy as np

from cases import Case
from timing import Timing, measure, time_in_jvm

FLOAT32 = 3
FULL_HEADER = 7
MODES = {"accuracy": 1e-3, "rate": 8.0}
SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "stream_open": (c_void_p, [c_void_p, c_size_t]),
    "zfp_stream_open": (c_void_p, [c_void_p]),
    "zfp_stream_rewind": (None, [c_void_p]),
    "zfp_stream_set_accuracy": (c_double, [c_void_p, c_double]),
    "zfp_stream_set_rate": (c_double, [c_void_p, c_double, c_int, c_int, c_int]),
    "zfp_field_3d": (c_void_p, [c_void_p, c_int, c_size_t, c_size_t, c_size_t]),
    "zfp_write_header": (c_size_t, [c_void_p, c_void_p, c_int]),
    "zfp_read_header": (c_size_t, [c_void_p, c_void_p, c_int]),
    "zfp_compress": (c_size_t, [c_void_p, c_void_p]),
    "zfp_decompress": (c_size_t, [c_void_p, c_void_p]),
}


def load() -> ctypes.CDLL:
    name = "libzfp.dylib" if sys.platform == "darwin" else "libzfp.so"
    library = ctypes.CDLL(str(Path(sys.prefix, "lib", name)))
    for function, (result, arguments) in SIGNATURES.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


def time_peer(path: Path, direction: str, mode: str) -> Timing:
    lib = load()
    with asdf.open(path) as file:
        values = np.array(file["data"]["cube"])
    # libzfp does not check for room. This is ample for both modes.
    encoded = np.zeros(2 * values.nbytes + 4096, np.uint8)
    stream = lib.zfp_stream_open(lib.stream_open(encoded.ctypes.data, encoded.size))
    field = lib.zfp_field_3d(values.ctypes.data, FLOAT32, *reversed(values.shape))
    if mode == "rate":
        lib.zfp_stream_set_rate(stream, MODES[mode], FLOAT32, 3, 0)
    else:
        lib.zfp_stream_set_accuracy(stream, MODES[mode])

    def encode() -> np.ndarray:
        lib.zfp_stream_rewind(stream)
        lib.zfp_write_header(stream, field, FULL_HEADER)
        return encoded[: lib.zfp_compress(stream, field)]

    def decode() -> np.ndarray:
        lib.zfp_stream_rewind(stream)
        lib.zfp_read_header(stream, field, FULL_HEADER)
        lib.zfp_decompress(stream, field)
        return values

    if direction == "decode":
        encode()
    return measure(encode if direction == "encode" else decode, lambda out: zlib.crc32(out.data))


def case(direction: str, mode: str, threads: int) -> Case:
    tiled = direction == "decode" and mode != "rate" and threads > 1
    return Case(
        f"zfp-{direction}-{mode}",
        "smooth_cube",
        threads,
        peer=lambda path, _: time_peer(path, direction, mode),
        ours=lambda path, _: time_in_jvm("ZfpBench", path, threads, direction, mode, MODES[mode]),
        note="tiles" if tiled else "",
    )


CASES = [
    case(direction, mode, threads)
    for direction in ("encode", "decode")
    for mode in MODES
    for threads in (1, 2)
]
