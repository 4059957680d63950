"""zarr-python as the other side of the Zarr tests: it makes inputs, and reads what we write."""

import hashlib
import json
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import asdf
import numcodecs
import numpy as np
import zarr
from zarr import codecs
from zarr.codecs import numcodecs as wrapped
from zarr.registry import register_codec

import asdf_ncdx
from asdf_ncdx._blosc2 import Blosc2
from asdf_ncdx._zarr import Blosc2Codec

TAG = "asdf://asdf-format.org/zarr/tags/zarr-1.0.0"


def specimens() -> dict[str, Any]:
    random = np.random.default_rng(4)
    types = ["i1", "u1", ">i2", "u4", ">i8", "f2", ">f4", "f8", ">c8", "?", "S3", ">U3"]
    arrays = {
        t.strip(">").replace("?", "b1"): (random.random((9, 14)) * 99).astype(t) for t in types
    }
    arrays["cube"] = random.integers(-999, 999, (5, 9, 14), "i4")
    arrays["cube"][2:] = 0
    arrays["line"] = np.arange(11.0)
    arrays["scalar"] = np.array(2.5)
    arrays["empty"] = np.zeros((0, 4), "i4")
    return arrays


def records() -> Any:
    return np.array(
        [(i, i / 3, b"ab") for i in range(7)], [("a", ">i2"), ("b", "<f8"), ("c", "S2")]
    )


def stores() -> dict[str, dict[str, Any]]:
    """The arguments of each store; all have the shape (7, 10, 13) unless they say otherwise."""
    turn = codecs.TransposeCodec(order=(2, 0, 1))
    big = codecs.BytesCodec(endian="big")
    inner = codecs.ShardingCodec(chunk_shape=(1, 2, 3), codecs=[turn, big, codecs.GzipCodec()])
    plain = {"compressors": None}
    return {
        "v2-fortran": {"zarr_format": 2, "order": "F", "dtype": ">i2", "fill_value": -7},
        "v2-nested": {"zarr_format": 2, "chunk_key_encoding": {"name": "v2", "separator": "/"}},
        "v2-complex": {"zarr_format": 2, "dtype": ">c8", "fill_value": complex(np.nan, -2)},
        "v2-text": {"zarr_format": 2, "dtype": ">U4", "fill_value": "é𝄞"},
        "v2-scalar": {"zarr_format": 2, "shape": (), "chunks": ()},
        "scalar": {"shape": (), "chunks": ()},
        "rows": {"chunks": (3, 10, 13), "compressors": codecs.BloscCodec(blocksize=256)},
        "oversized": {"chunks": (9, 12, 16), "fill_value": -np.inf},
        "half": {"dtype": "f2", "fill_value": -0.1},
        "tiny-half": {"dtype": "f2", "fill_value": 3e-7},
        "u8": {"dtype": "u8", "fill_value": 2**64 - 1},
        "bool": {"dtype": "?", "fill_value": True},
        "text": {"dtype": "U4", "fill_value": "no"},
        "bytes": {"dtype": "S4", "fill_value": b"no"},
        "turned-twice": {"filters": [turn, turn], "serializer": big, "fill_value": np.nan},
        "numcodecs": {
            "dtype": "i4",
            "filters": [wrapped.Delta(dtype="<i4")],
            "compressors": [wrapped.LZMA(), codecs.Crc32cCodec()],
        },
        "shards": {"chunks": (2, 2, 3), "shards": (4, 6, 6), "fill_value": 5},
        "index-first": {
            "serializer": codecs.ShardingCodec(
                chunk_shape=(2, 2, 3), index_codecs=[big], index_location="start"
            ),
            **plain,
        },
        "turned-shards": {
            "chunks": (6, 6, 6),
            "filters": [turn],
            "serializer": inner,
            **plain,
        },
        "nested-shards": {
            "serializer": codecs.ShardingCodec(chunk_shape=(2, 2, 6), codecs=[inner]),
            **plain,
        },
        "compressed-shards": {"serializer": inner, "compressors": codecs.ZstdCodec()},
    }


def digest(array: Any) -> str:
    values = np.asarray(array)
    return hashlib.sha256(values.astype(values.dtype.newbyteorder("<")).tobytes()).hexdigest()


def make(folder: Path) -> None:
    """Writes the inputs, and the digests of each store and of a part of it."""
    asdf.AsdfFile({"meta": {"n": 3}, "in": specimens()}).write_to(folder / "specimens.asdf")
    asdf.AsdfFile({"records": records()}).write_to(folder / "records.asdf")
    expected = {}
    for name, own in stores().items():
        arguments = {"shape": (7, 10, 13), "chunks": (4, 4, 6), "dtype": "f4", **own}
        array = zarr.create_array(folder / f"{name}.zarr", **arguments)
        values = (np.arange(array.size) % 251).reshape(array.shape).astype(array.dtype)
        part = np.s_[1:, :5, 2:] if array.ndim else ()
        array[part] = values[part] if array.ndim else 4
        expected[name] = {"": digest(array[...])}
        if array.ndim:
            expected[name]["2:7:2,3:9,5:"] = digest(array[2:7:2, 3:9, 5:])
    (folder / "expected.json").write_text(json.dumps(expected))
    for version in (2, 3):
        root = zarr.create_group(
            folder / f"group{version}.zarr", zarr_format=version, attributes={"title": "é"}
        )
        root.create_array("a", data=np.arange(5), attributes={"unit": "m"})
        root.create_group("sub", attributes={"n": [1, 2.5]}).create_array("b", data=np.eye(3))


def embedded(path: Path) -> dict[str, Any]:
    """The arrays of an ASDF file, with the chunks of Zarr ones handed to zarr-python."""
    found = {}
    with asdf.open(path, ignore_unrecognized_tag=True, validate_checksums=True) as file:

        def block(number: int) -> bytes:
            return bytes(file._blocks.blocks[number].data)

        def visit(node: Any, key: str) -> None:
            if getattr(node, "_tag", None) == TAG:
                meta = json.loads(json.dumps(node[".zarray"]))
                cells = [-(-n // c) for n, c in zip(meta["shape"], meta["chunks"], strict=True)]
                numbers = np.frombuffer(block(node["chunk_block_map"]), "<i4").reshape(cells)
                with tempfile.TemporaryDirectory() as store:
                    Path(store, ".zarray").write_text(json.dumps(meta))
                    for cell, number in np.ndenumerate(numbers):
                        Path(store, ".".join(map(str, cell))).write_bytes(block(number))
                    found[key] = zarr.open_array(store, mode="r")[...]
            elif hasattr(node, "items"):
                for name, child in node.items():
                    visit(child, name)

        visit(file.tree, "")
    return found


def check(folder: Path) -> None:
    """Compares each output with the input that its name starts with."""
    outputs = sorted(folder.iterdir())
    assert outputs
    for path in outputs:
        wanted = {"records": records()} if path.name.startswith("records") else specimens()
        if path.suffix == ".asdf":
            got = embedded(path)
            wanted.pop("scalar", None)
        elif path.name.startswith("records"):
            got = {"records": zarr.open_array(path, mode="r")[...]}
        else:
            group = zarr.open_group(path, mode="r")
            assert group.metadata.zarr_format == int(path.stem[-1]), path
            assert dict(group.attrs) == {"meta": {"n": 3}}, path
            got = {name: array[...] for name, array in zarr.open_group(path / "in").arrays()}
        assert got.keys() == wanted.keys(), (path, got.keys())
        for name, array in wanted.items():
            assert got[name].shape == array.shape, (path, name)
            assert digest(got[name]) == digest(array), (path, name)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for extension in asdf_ncdx.extensions():
        asdf.get_config().add_extension(extension)
    numcodecs.register_codec(Blosc2)
    register_codec("blosc2", Blosc2Codec)
    {"make": make, "check": check}[sys.argv[1]](Path(sys.argv[2]))
