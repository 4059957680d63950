"""What numcodecs would do without complaint, and the plug-in refuses."""

import pickle
import tracemalloc

import numcodecs
import numpy as np
import pytest
from test_payload import BLOCK, decoded, payload
from test_writing import read, written

import asdf_ncdx
from asdf_ncdx import NcdxError


def register_holder(name):
    """Installs a codec that hands its work to another, and returns those that it built."""
    built = []

    class Holder(numcodecs.abc.Codec):
        codec_id = name

        def __init__(self, inner):
            built.append(numcodecs.get_codec(inner))

        def encode(self, buf):
            return built[-1].encode(buf)

        def decode(self, buf, out=None):
            return built[-1].decode(buf)

    numcodecs.register_codec(Holder)
    return built


def test_a_codec_cannot_bring_in_pickle():
    built = register_holder("holder")
    codecs = [{"id": "holder", "inner": {"id": "pickle"}}]
    with pytest.raises(NcdxError, match="allow_codec"):
        decoded(payload([pickle.dumps(BLOCK)], chunks=[2, 3], codecs=codecs))
    assert not built


def test_a_trusted_codec_can_be_allowed():
    register_holder("trusted")
    asdf_ncdx.allow_codec("trusted")
    codecs = [{"id": "trusted", "inner": {"id": "zlib"}}]
    assert decoded(payload([numcodecs.Zlib().encode(BLOCK)], chunks=[2, 3], codecs=codecs)) == BLOCK


def astype(dtype, stored):
    return {"id": "astype", "decode_dtype": dtype, "encode_dtype": stored}


def delta(dtype, stored):
    return {"id": "delta", "dtype": dtype, "astype": stored}


def scaled(dtype, stored, scale=1):
    return {"id": "fixedscaleoffset", "offset": 1, "scale": scale, "dtype": dtype, "astype": stored}


def quantize(stored):
    return {"id": "quantize", "digits": 2, "dtype": "<f8", "astype": stored}


@pytest.mark.parametrize(
    ("codec", "dtype", "fitting", "too_much"),
    [
        (astype("<i4", "u1"), "<i4", [0, 255], [1, 350]),
        (astype("<i8", "<u8"), "<i8", [0, 2**63 - 1], [1, -1]),
        (astype("<f8", "<i8"), "<f8", [-(2**63), 5], [1, 2**63]),
        (astype("<f4", "i1"), "<f4", [-128, 127], [1, np.nan]),
        (astype("<f8", "<f2"), "<f8", [np.inf, np.nan, 65504], [1, 1e5]),
        (delta("<i4", "i1"), "<i4", [100, 200, 300], [1, 350]),
        (delta("<f8", "i1"), "<f8", [100, 200, 300], [1, 350]),
        (delta("<f8", "<f8"), "<f8", [1, 2], [1, np.nan, 2]),
        (scaled("<f8", "u1"), "<f8", [1, 256], [1, 350]),
        (scaled("<i2", "<i4", scale=100), "<i2", [1, 300], [1, 350]),
        (quantize("<f2"), "<f8", [0.5, np.inf], [1, 1e5]),
    ],
)
def test_a_filter_does_not_wrap(codec, dtype, fitting, too_much):
    np.testing.assert_array_equal(read(written(np.array(fitting, dtype), codecs=[codec])), fitting)
    with pytest.raises(NcdxError, match="cannot store"):
        written(np.array(too_much, dtype), codecs=[codec])


@pytest.mark.parametrize(
    "codec", [quantize("<f8"), astype("<f8", "<f4"), delta("<f8", "<f8"), scaled("<f8", "<i4")]
)
def test_a_filter_does_not_take_integers_for_floats(codec):
    with pytest.raises(NcdxError, match="set up for <f8, but is given <i8"):
        written(np.arange(5, dtype="<i8"), codecs=[codec])


@pytest.mark.parametrize("name", ["zlib", "gzip", "bz2", "lzma", "zstd", "lz4", "blosc", "blosc2"])
def test_a_swelling_chunk_is_refused_before_it_takes_memory(name):
    codec = numcodecs.get_codec({"id": name})
    options = {"chunks": [2, 3], "codecs": [{"id": name}]}
    assert decoded(payload([bytes(codec.encode(BLOCK))], **options)) == BLOCK
    size = 32 << 20
    swelling = payload([bytes(codec.encode(bytes(size)))], **options)
    tracemalloc.start()
    try:
        with pytest.raises(NcdxError, match="decodes to more than"):
            decoded(swelling)
        assert tracemalloc.get_traced_memory()[1] < size / 2
    finally:
        tracemalloc.stop()
