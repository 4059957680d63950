"""The numcodecs codec `blosc2`: one Blosc2 chunk."""

import struct
from collections.abc import Sequence
from typing import Any

import blosc2
import numpy as np
from numcodecs.abc import Codec
from numcodecs.compat import ensure_contiguous_ndarray, ndarray_copy

from asdf_ncdx._blosc2_chunk import decode_chunk

CNAMES = ("blosclz", "lz4", "lz4hc", "zlib", "zstd")
FILTERS = ("shuffle", "bitshuffle", "delta", "bytedelta", "trunc_prec", "int_trunc")
# The kinds of NumPy element that each lossy filter makes sense for.
LOSSY_KINDS = {"trunc_prec": "f", "int_trunc": "iu"}
MAX_FILTERS = 6
MAX_TYPE_SIZE = 255
MAX_BLOCK_SIZE = 536_866_816
EMPTY_CHUNK = struct.pack("<4B3i16x", 5, 1, 0x17, 1, 0, 1, 32)


class Blosc2(Codec):  # type: ignore[misc]
    """A chunk describes itself, so the options only guide encoding."""

    codec_id = "blosc2"

    def __init__(
        self,
        cname: str = "zstd",
        clevel: int = 1,
        blocksize: int = 0,
        filters: Sequence[str] = ("shuffle",),
        filters_meta: Sequence[int] | None = None,
    ) -> None:
        if cname not in CNAMES:
            raise ValueError(f"blosc2 has no cname {cname!r}; it has {', '.join(CNAMES)}")
        self.cname = cname
        self.clevel = _integer("clevel", clevel, 0, 9)
        self.blocksize = _integer("blocksize", blocksize, 0, MAX_BLOCK_SIZE)
        self.filters = list(filters)
        if len(self.filters) > MAX_FILTERS or any(name not in FILTERS for name in self.filters):
            raise ValueError(
                f"the filters of blosc2 are a list of at most six of {', '.join(FILTERS)}, "
                f"not {filters!r}"
            )
        metas = [0] * len(self.filters) if filters_meta is None else filters_meta
        self.filters_meta = [_integer("filters_meta", meta, -128, 255) for meta in metas]
        if len(self.filters_meta) != len(self.filters):
            raise ValueError("the filters_meta of blosc2 needs one integer for each filter")

    def get_config(self) -> dict[str, Any]:
        configuration: dict[str, Any] = super().get_config()
        if not any(self.filters_meta):
            del configuration["filters_meta"]
        return configuration

    def encode(self, buf: Any) -> bytes:
        data = ensure_contiguous_ndarray(buf)
        if data.nbytes == 0:
            return EMPTY_CHUNK
        type_size = data.itemsize if data.itemsize <= MAX_TYPE_SIZE else 1
        self._check_lossy_filters(data.dtype)
        slots = self._slots(data.nbytes, type_size)
        plain = data.view(np.uint8)
        padding = MAX_FILTERS - len(slots)
        chunk: bytes = blosc2.compress2(
            # With three filters, c-blosc2 uses its input as scratch space.
            plain.copy() if len(slots) > 2 else plain,
            codec=blosc2.Codec[self.cname.upper()],
            clevel=self.clevel,
            typesize=type_size,
            blocksize=self.blocksize and max(type_size, self.blocksize // type_size * type_size),
            filters=[blosc2.Filter.NOFILTER] * padding
            + [blosc2.Filter[name.upper()] for name, _ in slots],
            filters_meta=[0] * padding + [meta for _, meta in slots],
            # More threads would store the blocks in the order in which they finish.
            nthreads=1,
        )
        return chunk

    def decode(self, buf: Any, out: Any = None) -> Any:
        return ndarray_copy(decode_chunk(ensure_contiguous_ndarray(buf).view(np.uint8)), out)

    def _check_lossy_filters(self, dtype: np.dtype[Any]) -> None:
        for position, name in enumerate(self.filters):
            if name not in LOSSY_KINDS:
                continue
            if position > 0:
                raise ValueError(f"the blosc2 filter {name} must come first")
            if dtype.kind not in LOSSY_KINDS[name] or dtype.str.startswith(">"):
                raise ValueError(f"the blosc2 filter {name} does not suit {dtype.str}")

    def _slots(self, size: int, type_size: int) -> list[tuple[str, int]]:
        """The filters and their parameters, without those that c-blosc2 could not undo."""
        slots = []
        for position, (name, meta) in enumerate(zip(self.filters, self.filters_meta, strict=True)):
            if name == "delta" and (position > 0 or len(self.filters) > 2):
                continue
            if name == "bytedelta":
                meta = meta % 256 or type_size
                if type_size % meta or size % meta:
                    continue
            slots.append((name, meta))
        return slots


def _integer(key: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"the {key} of blosc2 must be from {low} to {high}, not {value!r}")
    return value
