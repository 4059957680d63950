"""The JSON header of a block, and the grid of chunks that it describes."""

import itertools
import json
import math
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from asdf_ncdx._errors import NcdxError

VERSION = 1
MAX_HEADER_BYTES = 64 << 10
MAX_CHUNK_BYTES = 1 << 30
TYPE_STRING = re.compile(r"[<>|](b1|[iu][1248]|f[248]|c8|c16|[VSU][1-9][0-9]{0,8})")


@dataclass(frozen=True)
class Header:
    dtype: str
    shape: list[int]
    chunks: list[int]
    codecs: list[dict[str, Any]]

    def __post_init__(self) -> None:
        if not isinstance(self.dtype, str) or not TYPE_STRING.fullmatch(self.dtype):
            raise NcdxError(f"ncdx dtype {self.dtype!r} is not a type string such as '<f4'")
        _check_lengths("shape", self.shape, least=0)
        _check_lengths("chunks", self.chunks, least=1)
        if len(self.chunks) != len(self.shape):
            raise NcdxError(f"ncdx chunks {self.chunks} and shape {self.shape} differ in rank")
        elements = math.prod(map(min, self.chunks, self.shape))
        if elements * np.dtype(self.dtype).itemsize > MAX_CHUNK_BYTES:
            raise NcdxError(f"ncdx chunks {self.chunks} hold more than 1 GiB each")
        if not isinstance(self.codecs, list):
            raise NcdxError(f"ncdx codecs must be a list, not {self.codecs!r}")

    @classmethod
    def parse(cls, body: bytes) -> Self:
        _check_header_size(body)
        try:
            fields = json.loads(body.decode())
        except (ValueError, RecursionError) as error:
            raise NcdxError(f"The ncdx header is not JSON: {error}") from error
        if not isinstance(fields, dict):
            raise NcdxError("The ncdx header is not a JSON object")
        version = fields.get("version")
        if type(version) is not int or version != VERSION:
            raise NcdxError(f"ncdx version {version!r} is not supported, only {VERSION}")
        try:
            return cls(fields["dtype"], fields["shape"], fields["chunks"], fields["codecs"])
        except KeyError as error:
            raise NcdxError(f"The ncdx header has no {error}") from None

    def to_json(self) -> bytes:
        body = json.dumps({"version": VERSION} | asdict(self), allow_nan=False).encode()
        _check_header_size(body)
        return body

    def tiles(self, block: memoryview) -> Iterator[np.ndarray]:
        """A view of each chunk's part of the decoded block, in C order of the grid."""
        size = math.prod(self.shape) * np.dtype(self.dtype).itemsize
        if size != block.nbytes:
            raise NcdxError(
                f"ncdx shape {self.shape} of {self.dtype} takes {size} bytes, "
                f"but the block has {block.nbytes}"
            )
        if size == 0:
            return
        array = np.frombuffer(block, self.dtype).reshape(self.shape)
        axes = (
            [slice(start, start + step) for start in range(0, length, step)]
            for length, step in zip(self.shape, self.chunks, strict=True)
        )
        for region in itertools.product(*axes):
            yield array[region]


def _check_lengths(key: str, value: object, least: int) -> None:
    if not (isinstance(value, list) and value and all(type(n) is int for n in value)):
        raise NcdxError(f"ncdx {key} must be a list of one or more integers, not {value!r}")
    if min(value) < least:
        raise NcdxError(f"ncdx {key} {value} has a length below {least}")


def _check_header_size(body: bytes) -> None:
    if len(body) > MAX_HEADER_BYTES:
        raise NcdxError(f"The ncdx header has {len(body)} bytes, more than 64 KiB")
