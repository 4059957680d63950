import io
import json
import re
import struct
from pathlib import Path

import asdf
import numcodecs
import numpy as np
import pytest

from asdf_ncdx import NcdxError

CUBE = (np.arange(7 * 9 * 11) ** 2).reshape(7, 9, 11).astype("<i4")


def written(array, **options):
    file = asdf.AsdfFile({"data": array})
    file.set_array_compression(array, "ncdx", **options)
    output = io.BytesIO()
    file.write_to(output)
    return output.getvalue()


def read(content, key="data"):
    with asdf.open(io.BytesIO(content), validate_checksums=True) as file:
        return file[key][...]


def header_of(content):
    start = content.index(b'{"version"')
    [size] = struct.unpack_from(">I", content, start - 8)
    return json.loads(content[start : start + size])


@pytest.mark.parametrize(
    "codecs",
    [
        [],
        *([{"id": name}] for name in ("blosc", "zstd", "lz4", "zlib", "gzip", "bz2")),
        [{"id": "delta", "dtype": "<i4"}, {"id": "shuffle", "elementsize": 4}, {"id": "zstd"}],
        [numcodecs.Zlib(), numcodecs.LZ4()],
    ],
    ids=str,
)
def test_chains_over_clipped_tiles(codecs):
    content = written(CUBE, codecs=codecs, chunks=(4, 4, 20))
    assert header_of(content)["chunks"] == [4, 4, 20]
    assert len(header_of(content)["codecs"]) == len(codecs)
    np.testing.assert_array_equal(read(content), CUBE)


@pytest.mark.parametrize(
    ("array", "dtype", "shape"),
    [
        (CUBE.astype(">f8"), ">f8", [7, 9, 11]),
        (CUBE.astype("<c8"), "<c8", [7, 9, 11]),
        (CUBE % 2 == 0, "|b1", [7, 9, 11]),
        (np.asfortranarray(CUBE), "<i4", [11, 9, 7]),
        (CUBE[::2, 3], "<i4", [7, 9, 11]),
        (np.array(["é", "abc"]), "|V12", [2]),
        (np.array([(1, 2.5), (3, -4)], "u1,f8"), "|V9", [2]),
        (np.array(7, "<i2"), "<i2", [1]),
        (np.zeros((0, 3), "<f4"), "<f4", [0, 3]),
    ],
)
def test_the_header_describes_the_block(array, dtype, shape):
    content = written(array)
    assert (header_of(content)["dtype"], header_of(content)["shape"]) == (dtype, shape)
    np.testing.assert_array_equal(read(content), array, strict=True)


def test_an_array_from_a_file_is_tiled_by_the_given_layout():
    content = written(read(written(CUBE)), dtype="<i4", shape=(63, 11), chunks=(8, 8))
    assert header_of(content)["shape"] == [63, 11]
    np.testing.assert_array_equal(read(content), CUBE)


def test_default_chunks_are_bounded_when_a_row_is_long():
    assert header_of(written(np.zeros((2, 600_000))))["chunks"] == [1, 524_288]


def test_blosc_gets_a_fixed_block_size():
    [blosc] = header_of(written(CUBE, codecs=[numcodecs.Blosc()]))["codecs"]
    assert blosc["blocksize"] == 524_288


def test_bitround_rounds_the_file_and_not_the_source():
    source = np.array([1.2, 1.3, -7.9], "<f4")
    content = written(source, codecs=[{"id": "bitround", "keepbits": 1}])
    assert read(content).tolist() == [1, 1.5, -8]
    assert source[0] == np.float32(1.2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"codecs": [{"id": "pickle"}]}, "'pickle' is refused"),
        ({"codecs": [numcodecs.VLenBytes()]}, "'vlen-bytes' is refused"),
        ({"codecs": [{"id": "blosc", "cname": "snappy"}]}, "Snappy"),
        ({"codecs": [{"id": "zstd", "speed": 1}]}, "wrong option.*speed"),
        ({"codecs": [{"id": "bitround", "keepbits": 3}]}, "'bitround' cannot encode <i4"),
        ({"chunks": (4, 4)}, "give its layout with the options shape and dtype"),
        ({"chunks": (4, 4), "shape": (693,)}, "differ in rank"),
        ({"shape": (5,)}, "takes 20 bytes"),
        ({"tile": (4, 4)}, "no option 'tile'; it has codecs, chunks"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(NcdxError, match=message):
        written(CUBE, **options)


def test_the_example_in_the_readme(tmp_path, monkeypatch):
    readme = (Path(__file__).parents[1] / "README.md").read_text()
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], names)
    content = Path("image.asdf").read_bytes()
    assert header_of(content)["chunks"] == [256, 256]
    np.testing.assert_array_equal(read(content, "image"), names["image"])
