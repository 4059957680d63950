"""More labels for Python asdf: our own `ncdx`, and those of asdf-compression."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import asdf
import blosc
import blosc2
import lz4.frame
import numcodecs
import zstandard

import asdf_ncdx
from asdf_ncdx._blosc2 import Blosc2


@dataclass(frozen=True)
class WholeBlock(asdf.extension.Compressor):  # type: ignore[misc]
    """One frame or chunk of the reference library."""

    name: bytes
    encode: Callable[[bytes], bytes]
    decode: Callable[[bytes], bytes]

    @property
    def label(self) -> bytes:
        return self.name

    def compress(self, data: memoryview, **_: Any) -> Iterator[bytes]:
        yield self.encode(bytes(data))

    def decompress(self, data: Iterable[bytes], out: memoryview, **_: Any) -> int:
        decoded = self.decode(b"".join(data))
        out[: len(decoded)] = decoded
        return len(decoded)


class WholeBlockExtension(asdf.extension.Extension):  # type: ignore[misc]
    extension_uri = "asdf://example.org/extensions/whole-block-1.0.0"
    compressors = (
        WholeBlock(b"lz4f", lz4.frame.compress, lz4.frame.decompress),
        WholeBlock(
            b"zstd",
            zstandard.compress,
            lambda frame: zstandard.ZstdDecompressor().decompressobj().decompress(frame),
        ),
        WholeBlock(b"blsc", blosc.compress, blosc.decompress),
        WholeBlock(b"bls2", lambda data: blosc2.compress2(data, typesize=1), blosc2.decompress2),
    )


def to_frame(data: bytes) -> bytes:
    chunks = blosc2.SChunk(chunksize=1 << 20, data=data or None, cparams={"typesize": 1})
    return bytes(chunks.to_cframe())


def from_frame(frame: bytes) -> bytes:
    chunks = blosc2.schunk_from_cframe(frame, copy=True)
    return b"".join(chunks.decompress_chunk(number) for number in range(chunks.nchunks))


class FrameExtension(asdf.extension.Extension):  # type: ignore[misc]
    """The dialect of `bls2` that asdf-cxx has."""

    extension_uri = "asdf://example.org/extensions/frame-1.0.0"
    compressors = (WholeBlock(b"bls2", to_frame, from_frame),)


def register_ncdx() -> None:
    """The checkout's plug-in needs no installing, and replaces an installed one."""
    config = asdf.get_config()
    config.remove_extension(package="asdf-ncdx")
    config.add_extension(*asdf_ncdx.extensions())
    numcodecs.register_codec(Blosc2)
