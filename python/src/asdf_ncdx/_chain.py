"""Chains of numcodecs codecs."""

import re
from collections.abc import Iterable
from typing import Any

import numcodecs
import numpy as np
from numcodecs.compat import ensure_contiguous_ndarray
from numcodecs.errors import UnknownCodecError

from asdf_ncdx._casts import check_filter
from asdf_ncdx._errors import NcdxError
from asdf_ncdx._sizes import decode_at_most

# These encode Python objects, and `pickle` would run code from the file.
PYTHON_ONLY = re.compile(r"pickle|categorize|(json|msgpack)2?|vlen-.*")
# Blosc's own choice would depend on the processor.
BLOSC_BLOCK_SIZE = 512 << 10
# Between two codecs, a chunk may have wider elements than at the end, and some headers.
MAX_WIDENING = 16
MAX_HEADER_BYTES = 64 << 10

# A list of what may run, because a codec can build any other from its options.
_allowed = {
    *("blosc", "blosc2", "bz2", "gzip", "lz4", "lzma", "pcodec", "zfpy", "zlib", "zstd"),
    *("astype", "base64", "bitround", "delta", "fixedscaleoffset", "packbits", "quantize"),
    *("adler32", "crc32", "crc32c", "fletcher32", "jenkins_lookup3", "shuffle"),
}


def allow_codec(codec_id: str) -> None:
    """Lets blocks use another package's codec, which must be safe with options from any file."""
    _allowed.add(codec_id)


class Chain:
    def __init__(self, configurations: Iterable[object]) -> None:
        self._codecs = [_codec(configuration) for configuration in configurations]

    def encode(self, tile: np.ndarray) -> bytes:
        data: Any = np.ascontiguousarray(tile)
        for codec in self._codecs:
            try:
                check_filter(codec, data)
                data = codec.encode(data)
            except Exception as error:
                raise NcdxError(
                    f"ncdx codec {codec.codec_id!r} cannot encode {tile.dtype.str}: {error}"
                ) from error
        return _bytes_of(data).tobytes()

    def decode(self, body: bytes, tile: np.ndarray, name: str) -> None:
        data: Any = body
        limit = MAX_WIDENING * tile.nbytes + MAX_HEADER_BYTES
        for codec in reversed(self._codecs):
            try:
                data = _bytes_of(decode_at_most(codec, data, limit))
            except Exception as error:
                raise NcdxError(
                    f"ncdx codec {codec.codec_id!r} cannot decode {name}: {error}"
                ) from error
        if len(data) != tile.nbytes:
            raise NcdxError(f"ncdx {name} decodes to {len(data)} bytes, not {tile.nbytes}")
        tile[...] = np.frombuffer(data, tile.dtype).reshape(tile.shape)


def portable_configurations(codecs: Iterable[Any]) -> list[dict[str, Any]]:
    """Spells out each default, which a reader in another language need not know."""
    configurations = [
        _codec(codec.get_config() if hasattr(codec, "get_config") else codec).get_config()
        for codec in codecs
    ]
    for position, configuration in enumerate(configurations):
        if configuration["id"] in ("blosc", "blosc2"):
            if configuration["cname"] == "snappy":
                raise NcdxError("ncdx writers do not use Snappy, which most readers lack")
            configuration["blocksize"] = configuration["blocksize"] or BLOSC_BLOCK_SIZE
        elif configuration["id"] == "zfpy" and position > 0:
            raise NcdxError("ncdx codec 'zfpy' must come first")
    return configurations


def _codec(configuration: object) -> Any:
    if not isinstance(configuration, dict) or not isinstance(configuration.get("id"), str):
        raise NcdxError(f"ncdx codec {configuration!r} is not a configuration with an id")
    name = configuration["id"]
    if PYTHON_ONLY.fullmatch(name):
        raise NcdxError(f"ncdx codec {name!r} is refused, because only Python could decode it")
    if name not in _allowed:
        raise NcdxError(
            f"ncdx codec {name!r} is unknown; if it is installed and you trust it, "
            f"call asdf_ncdx.allow_codec({name!r})"
        )
    try:
        return numcodecs.get_codec(configuration)
    except UnknownCodecError:
        raise NcdxError(f"ncdx codec {name!r} is not installed in numcodecs") from None
    except (TypeError, ValueError) as error:
        raise NcdxError(f"ncdx codec {name!r} has a wrong option: {error}") from error


def _bytes_of(data: Any) -> np.ndarray:
    flat: np.ndarray = ensure_contiguous_ndarray(data)
    return flat.view(np.uint8)
