"""The interface that Python asdf asks of a compression plug-in."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any

from asdf.extension import Compressor, Extension

from asdf_ncdx import _payload
from asdf_ncdx._errors import NcdxError
from asdf_ncdx._options import header_for

OPTIONS = ("codecs", "chunks", "dtype", "shape")


class NcdxCompressor(Compressor):  # type: ignore[misc]
    label = b"ncdx"

    def compress(self, data: memoryview, **options: Any) -> Iterator[bytes]:
        if unknown := sorted(options.keys() - OPTIONS):
            raise NcdxError(f"ncdx has no option {unknown[0]!r}; it has {', '.join(OPTIONS)}")
        return _payload.encode(header_for(data, **options), data)

    def decompress(self, data: Iterable[bytes], out: memoryview, **_: Any) -> int:
        _payload.decode(data, out)
        return out.nbytes


class NcdxExtension(Extension):  # type: ignore[misc]
    extension_uri = "asdf://asdf4j.github.io/extensions/ncdx-1.0.0"
    compressors = (NcdxCompressor(),)


class ZfpyExtension(Extension):  # type: ignore[misc]
    """Offered only beside zfpy, so that asdf names that package when a file needs it."""

    extension_uri = "asdf://asdf4j.github.io/extensions/ncdx-zfpy-1.0.0"


def extensions() -> list[Extension]:
    """What the entry point gives to asdf."""
    return [NcdxExtension(), *([ZfpyExtension()] if find_spec("zfpy") else [])]
