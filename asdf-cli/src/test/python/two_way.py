"""`write FOLDER` writes the specimen in every encoding; `check FOLDER` reads asdf4j's files."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import asdf
import numpy as np
from asdf.tags.core import Stream

import specimen
from blsc import BlscExtension
from describe import summarize
from labels import FrameExtension, WholeBlockExtension, register_ncdx


def compressed(label: str, **options: Any) -> dict[str, Any]:
    return {"all_array_compression": label, "compression_kwargs": options}


# The constants of Encoding.java, with the arguments of write_to.
ENCODINGS: dict[str, dict[str, Any]] = {
    "none": {},
    "standard-1-5": {"version": "1.5.0"},
    "inline": {"all_array_storage": "inline"},
    "external": {"all_array_storage": "external"},
    "streamed": {},
    **{label: compressed(label) for label in ("zlib", "bzp2", "lz4", "lz4f", "zstd")},
    "blsc-abacus": compressed("blsc", typesize=4, shuffle="bitshuffle"),
    "blsc-asdf-compression": compressed("blsc"),
    "blsc-asdf-cxx": compressed("blsc"),
    "bls2-asdf-compression": compressed("bls2"),
    "bls2-asdf-cxx": compressed("bls2"),
    "ncdx": compressed("ncdx"),
    "ncdx-blosc2": compressed("ncdx", codecs=[{"id": "blosc2"}]),
    "ncdx-tiled": {},
    "ncdx-chain": {},
}
BYTE_CODECS = [{"id": name} for name in ("lz4", "zstd", "zlib", "gzip", "bz2")]
FILTERS = [{"id": "delta", "dtype": "<i4"}, {"id": "shuffle", "elementsize": 4}, {"id": "zstd"}]


@contextmanager
def plug_ins(name: str) -> Iterator[None]:
    """Only one dialect of a label can be installed at a time."""
    others = {"blsc-abacus": BlscExtension, "bls2-asdf-cxx": FrameExtension}
    with asdf.config_context() as config:
        config.add_extension(others.get(name, WholeBlockExtension)())
        yield


def tree_for(name: str) -> dict[str, Any]:
    tree = specimen.tree() | {"image": specimen.large(4 if name in ("inline", "bzp2") else 1100)}
    if name == "standard-1-5":
        del tree["types"]["float16"]
    if name == "inline":
        # Python asdf reads no nested records from the tree, and one value cannot be there.
        del tree["nested"], tree["single"]
    return tree


def write(name: str, path: Path) -> None:
    tree = tree_for(name)
    image = tree["image"]
    if name == "streamed":
        tree["image"] = Stream(list(image.shape[1:]), image.dtype)
    file = asdf.AsdfFile(tree)
    if name == "ncdx-tiled":
        for array in (image, *tree["types"].values()):
            tile = (16, 48)[-array.ndim :]
            file.set_array_compression(array, "ncdx", shape=array.shape, chunks=tile)
    if name == "ncdx-chain":
        file.set_array_compression(image, "ncdx", codecs=FILTERS)
        for array in tree["types"].values():
            file.set_array_compression(array, "ncdx", codecs=BYTE_CODECS)
    file.add_history_entry(specimen.HISTORY)
    file.write_to(path, **ENCODINGS[name])
    if name == "streamed":
        with path.open("ab") as output:
            output.write(image.tobytes())


def compare(expected: Any, found: Any, pointer: str) -> None:
    if isinstance(expected, np.ndarray):
        array = found[...]
        assert summarize(array, inline=True) == summarize(expected, inline=True), pointer
        assert array.dtype.names == expected.dtype.names, pointer
        assert np.array_equal(np.ma.getmask(array), np.ma.getmask(expected)), pointer
    elif isinstance(expected, dict | list):
        assert len(found) == len(expected), pointer
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            compare(expected[key], found[key], f"{pointer}/{key}")
    else:
        assert repr(found) == repr(expected), f"{pointer} is {found!r}"


def check(name: str, path: Path) -> None:
    with asdf.open(path, validate_checksums=True, lazy_load=False, memmap=False) as file:
        assert file["asdf_library"]["name"] == "asdf4j"
        for key, expected in tree_for(name).items():
            compare(expected, file[key], f"/{key}")
        [entry] = file.get_history_entries()
        assert entry["description"] == specimen.HISTORY
        assert entry["time"].replace(tzinfo=UTC) == datetime(2024, 2, 29, 12, 30, 45, tzinfo=UTC)
        if name not in ("inline", "ncdx-tiled"):
            base, *views = (view[...] for view in file["views"])
            assert all(np.shares_memory(base, view) for view in views), "views share no block"


def main(action: str, folder: Path) -> None:
    warnings.simplefilter("error")
    register_ncdx()
    for name in ENCODINGS:
        print(action, name, flush=True)
        with plug_ins(name):
            {"write": write, "check": check}[action](name, folder / f"{name}.asdf")
    tiled = (folder / "ncdx-tiled.asdf").read_bytes()
    assert re.search(rb'"shape": ?\[1100, ?1001], ?"chunks": ?\[16, ?48]', tiled), "no tiles"


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
