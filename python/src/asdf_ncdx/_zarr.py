"""The codec `blosc2` for Zarr format 3. Format 2 finds the numcodecs codec by itself."""

import asyncio
from dataclasses import dataclass
from typing import Any, Self

from zarr.abc.codec import BytesBytesCodec
from zarr.core.array_spec import ArraySpec
from zarr.core.buffer import Buffer

from asdf_ncdx._blosc2 import Blosc2


@dataclass(frozen=True)
class Blosc2Codec(BytesBytesCodec):
    """Takes the options of the numcodecs codec."""

    is_fixed_size = False

    codec: Blosc2

    def __init__(self, **configuration: Any) -> None:
        object.__setattr__(self, "codec", Blosc2(**configuration))

    def __hash__(self) -> int:
        return hash(repr(self.codec))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        if data.get("name") != Blosc2.codec_id:
            raise ValueError(f"{data!r} is not the codec blosc2")
        return cls(**data.get("configuration", {}))

    def to_dict(self) -> dict[str, Any]:
        configuration = self.codec.get_config()
        return {"name": configuration.pop("id"), "configuration": configuration}

    async def _decode_single(self, chunk_data: Buffer, chunk_spec: ArraySpec) -> Buffer:
        plain = await asyncio.to_thread(self.codec.decode, chunk_data.as_numpy_array())
        return chunk_spec.prototype.buffer.from_bytes(plain)

    async def _encode_single(self, chunk_data: Buffer, chunk_spec: ArraySpec) -> Buffer:
        data = chunk_data.as_numpy_array()
        element = chunk_spec.dtype.to_native_dtype()
        if element.kind not in "OT" and data.nbytes % element.itemsize == 0:
            data = data.view(element)
        chunk = await asyncio.to_thread(self.codec.encode, data)
        return chunk_spec.prototype.buffer.from_bytes(chunk)

    def compute_encoded_size(self, input_byte_length: int, chunk_spec: ArraySpec) -> int:
        raise NotImplementedError("the size of a Blosc2 chunk depends on its content")
