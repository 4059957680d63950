"""Payloads put together by hand, whole and damaged."""

import json
import struct

import google_crc32c
import pytest

from asdf_ncdx import NcdxError, extensions

[COMPRESSOR] = extensions()[0].compressors
HEADER = {"version": 1, "dtype": "|u1", "shape": [2, 3], "chunks": [2, 2], "codecs": []}
BLOCK = b"abcdef"
TILES = (b"abde", b"cf")


def payload(tiles=TILES, **changes):
    result, index = b"", b""
    for body in (json.dumps(HEADER | changes).encode(), *tiles):
        index += struct.pack(">Q", len(result)) if result else b""
        result += struct.pack(">II", len(body), google_crc32c.value(body)) + body
    return result + index


def decoded(*pieces):
    out = bytearray(len(BLOCK))
    assert COMPRESSOR.decompress(pieces, memoryview(out)) == len(out)
    return out


def test_written_bytes():
    pieces = COMPRESSOR.compress(memoryview(BLOCK), codecs=[], shape=(2, 3), chunks=(2, 2))
    assert b"".join(pieces) == payload()


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_pieces_of_any_size(size):
    whole = payload(unknown="ignored")
    assert decoded(*(whole[i : i + size] for i in range(0, len(whole), size))) == BLOCK


def test_every_changed_byte_and_every_cut_is_noticed():
    whole = payload()
    for i in range(len(whole)):
        with pytest.raises(NcdxError):
            decoded(whole[:i], bytes([whole[i] ^ 1]), whole[i + 1 :])
        with pytest.raises(NcdxError):
            decoded(whole[:i])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (payload(version=2), "version 2"),
        (payload(dtype="|O"), "dtype '.O'"),
        (payload(shape=[2, 4]), "takes 8 bytes, but the block has 6"),
        (payload(shape=[]), "one or more integers"),
        (payload(chunks=[0, 2]), "below 1"),
        (payload(shape=[2**31], chunks=[2**31]), "1 GiB"),
        (payload(note="x" * 65536), "64 KiB"),
        (payload(codecs=[{"id": "pickle"}]), "'pickle' is refused"),
        (payload(codecs=[{"id": "categorize"}]), "'categorize' is refused"),
        (payload(codecs=[{"id": "nothing"}]), "'nothing' is unknown"),
        (payload(codecs=["zlib"]), "with an id"),
        (payload(codecs=[{"id": "zlib"}]), "'zlib' cannot decode chunk 0"),
        (payload((b"abde", b"c")), "chunk 1 decodes to 1 bytes, not 2"),
        (payload().replace(b"abde", b"abdx"), "chunk 0 is damaged"),
        (payload() + b"\0", "index"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, message):
    with pytest.raises(NcdxError, match=message):
        decoded(content)
