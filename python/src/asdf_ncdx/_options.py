"""From a writer's options to a header."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from asdf_ncdx._chain import portable_configurations
from asdf_ncdx._errors import NcdxError
from asdf_ncdx._header import Header

DEFAULT_CODECS = ({"id": "blosc", "cname": "zstd", "clevel": 1, "shuffle": 1},)
DEFAULT_CHUNK_BYTES = 4 << 20


def header_for(
    block: memoryview,
    codecs: Iterable[Any] = DEFAULT_CODECS,
    chunks: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    shape: Sequence[int] | None = None,
) -> Header:
    owner = _owner(block)
    element = owner.dtype if dtype is None else np.dtype(dtype)
    if element.itemsize == 0:
        element = np.dtype(np.uint8)
    if shape is None:
        fits = owner.ndim > 0 and element.itemsize == owner.itemsize
        shape = owner.shape if fits else [block.nbytes // element.itemsize]
        if chunks is not None and len(chunks) != len(shape):
            raise NcdxError(
                f"ncdx chunks {list(chunks)} do not suit the block, which is {list(shape)} of "
                f"{element.str}; give its layout with the options shape and dtype"
            )
    if chunks is None:
        chunks = _runs_of_rows(shape, element.itemsize)
    return Header(
        element.str if element.kind in "biufc" else f"|V{element.itemsize}",
        [operator.index(length) for length in shape],
        [operator.index(length) for length in chunks],
        portable_configurations(codecs),
    )


def _owner(block: memoryview) -> np.ndarray:
    """The array behind the flat bytes that asdf hands over, with its axes in memory order."""
    owner = np.frombuffer(block, np.uint8)
    link: object = block
    while isinstance(link, memoryview | np.ndarray):
        if isinstance(link, memoryview):
            link = link.obj
            continue
        if link.nbytes == block.nbytes and link.flags.forc:
            owner = link if link.flags.c_contiguous else link.T
        link = link.base
    return owner


def _runs_of_rows(shape: Sequence[int], element_size: int) -> list[int]:
    room = DEFAULT_CHUNK_BYTES // element_size
    chunks: list[int] = []
    for length in reversed(shape):
        chunks.insert(0, max(1, min(length, room)))
        room //= chunks[0]
    return chunks
