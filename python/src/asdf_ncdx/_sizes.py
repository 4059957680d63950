"""Bounds what a chunk may decode to, since numcodecs would take any amount of memory."""

import bz2
import gzip
import io
import lzma
import struct
import zlib
from typing import Any

ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


def decode_at_most(codec: Any, data: Any, limit: int) -> Any:
    """Decodes, or raises ValueError as soon as the result is known to pass the limit."""
    too_large = ValueError(f"it decodes to more than {limit} bytes")
    if _stated_size(codec.codec_id, bytes(memoryview(data)[:20])) > limit:
        raise too_large
    match codec.codec_id:
        case "zlib":
            stream = zlib.decompressobj()
            plain = stream.decompress(data, limit + 1)
            if len(plain) <= limit and not stream.eof:
                raise ValueError("the stream ends too soon")
        case "gzip":
            plain = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        case "bz2":
            plain = bz2.BZ2File(io.BytesIO(data)).read(limit + 1)
        case "lzma":
            filters = codec.filters if codec.format == lzma.FORMAT_RAW else None
            with lzma.LZMAFile(io.BytesIO(data), format=codec.format, filters=filters) as file:
                plain = file.read(limit + 1)
        case _:
            plain = codec.decode(data)
    if memoryview(plain).nbytes > limit:
        raise too_large
    return plain


def _stated_size(codec_id: str, header: bytes) -> int:
    """The decoded size that the start of a chunk gives, or 0."""
    if codec_id in ("lz4", "blosc", "blosc2"):
        return int(struct.unpack_from("<I", header, 0 if codec_id == "lz4" else 4)[0])
    if codec_id == "zstd" and header.startswith(ZSTD_MAGIC):
        # RFC 8878, 3.1.1.1: the flags, a window unless there is one segment, a dictionary, a size.
        flags = header[4]
        start = 5 + (0 if flags & 0x20 else 1) + (0, 1, 2, 4)[flags & 3]
        return int.from_bytes(header[start : start + (0, 2, 4, 8)[flags >> 6]], "little")
    return 0
