"""The codec `blosc2`, found through its entry points as users find it."""

import hashlib
import json
import os
import re
from pathlib import Path

import blosc2
import numcodecs
import numpy as np
import pytest
import zarr

IMAGE = (np.arange(301 * 203) ** 2 % 9973).reshape(301, 203).astype("<f4")
NEED_A_RECENT_LIBRARY = "dict-lz4|vlblocks|bytedelta-tail|then-delta"
CONFIGURATION = {"cname": "lz4", "clevel": 5, "blocksize": 4096, "filters": ["bitshuffle"]}


def codec(**options):
    return numcodecs.get_codec({"id": "blosc2", **options})


@pytest.mark.parametrize("dtype", ["u1", ">i2", "<f4", "<c16", "S3", "S12", "S300"])
@pytest.mark.parametrize(
    "filters",
    ["", "bitshuffle", "delta shuffle", "shuffle delta", "delta shuffle bytedelta"],
)
def test_lossless_filters_change_neither_values_nor_input(dtype, filters):
    for count in (1, 7, 5001):
        values = (np.arange(count) // 3).astype(dtype)
        before = values.tobytes()
        chunk = codec(filters=filters.split(), blocksize=1000).encode(values)
        assert values.tobytes() == before
        assert blosc2.decompress2(chunk) == before
        assert bytes(codec().decode(chunk)) == before


def test_empty_input_and_given_output():
    assert bytes(codec().decode(codec().encode(b""))) == b""
    out = np.empty_like(IMAGE)
    codec().decode(codec().encode(IMAGE), out)
    assert np.array_equal(out, IMAGE)


@pytest.mark.parametrize("meta", [10, -13])
def test_truncation_clears_low_bits_of_floats_only(meta):
    lossy = codec(filters=["trunc_prec", "shuffle"], filters_meta=[meta, 0])
    kept = np.frombuffer(lossy.decode(lossy.encode(IMAGE)), "<u4")
    assert np.array_equal(kept, IMAGE.view("<u4").ravel() >> 13 << 13)
    for dtype in ("<i4", ">f4"):
        with pytest.raises(ValueError, match=f"does not suit {dtype}"):
            lossy.encode(IMAGE.astype(dtype))


@pytest.mark.parametrize(
    "options",
    [{"cname": "snappy"}, {"clevel": 10}, {"filters": ["ndcell"]}, {"filters_meta": [0, 0]}],
)
def test_wrong_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        codec(**options)


@pytest.mark.parametrize("length", [0, 15, 32, -1])
def test_truncated_chunks_are_refused(length):
    with pytest.raises(ValueError, match="Blosc2 chunk"):
        codec().decode(codec().encode(IMAGE)[:length])


@pytest.mark.skipif("ASDF_CORPUS" not in os.environ, reason="ASDF_CORPUS is not set")
def test_chunks_of_the_c_libraries_decode_or_are_refused():
    folder = Path(os.environ["ASDF_CORPUS"], "blosc")
    expected = json.loads((folder / "expected.json").read_text())
    names = [name for name, facts in expected.items() if facts["kind"] == "chunk"]
    assert names
    for name in names:
        chunk = (folder / name).read_bytes()
        try:
            plain = codec().decode(chunk)
        except (RuntimeError, ValueError):
            snappy = chunk[2] >> 5 == 2
            assert snappy or re.search(NEED_A_RECENT_LIBRARY, name), name
        else:
            assert hashlib.sha256(plain).hexdigest() == expected[name]["sha256"], name


def test_zarr_2_stores_one_chunk_per_file(tmp_path):
    compressor = {"id": "blosc2", **CONFIGURATION}
    zarr.create_array(tmp_path, data=IMAGE, chunks=(100, 64), compressors=compressor, zarr_format=2)
    assert json.loads((tmp_path / ".zarray").read_text())["compressor"] == compressor
    assert blosc2.decompress2((tmp_path / "1.0").read_bytes()) == IMAGE[100:200, :64].tobytes()
    assert np.array_equal(zarr.open_array(tmp_path)[...], IMAGE)


def test_zarr_3_stores_one_chunk_per_file(tmp_path):
    compressor = {"name": "blosc2", "configuration": CONFIGURATION}
    zarr.create_array(tmp_path, data=IMAGE, chunks=(100, 64), compressors=compressor)
    assert json.loads((tmp_path / "zarr.json").read_text())["codecs"][1] == compressor
    chunk = (tmp_path / "c/1/0").read_bytes()
    assert chunk[3] == IMAGE.itemsize
    assert blosc2.decompress2(chunk) == IMAGE[100:200, :64].tobytes()
    assert np.array_equal(zarr.open_array(tmp_path)[...], IMAGE)


def test_zarr_3_shards(tmp_path):
    compressor = {"name": "blosc2", "configuration": {}}
    zarr.create_array(
        tmp_path, data=IMAGE, chunks=(50, 32), shards=(100, 64), compressors=compressor
    )
    assert np.array_equal(zarr.open_array(tmp_path)[90:120, 60:], IMAGE[90:120, 60:])
