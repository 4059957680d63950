"""What Python asdf reads from a file, in the form that `arrays --json --sha256` prints."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import asdf
import numpy as np
from asdf.tags.core.ndarray import numpy_dtype_to_asdf_datatype

NDARRAY_TAG = "tag:stsci.edu:asdf/core/ndarray-"


def packed_little_endian(dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.names:
        return np.dtype([(name, packed_little_endian(dtype[name])) for name in dtype.names])
    if dtype.subdtype:
        return np.dtype((packed_little_endian(dtype.base), dtype.shape))
    return dtype.newbyteorder("<")


def datatype_name(dtype: np.dtype[Any]) -> str:
    if dtype.names:
        return "record"
    name = numpy_dtype_to_asdf_datatype(dtype)[0]
    return name if isinstance(name, str) else f"{name[0]}[{name[1]}]"


def summarize(array: np.ndarray, inline: bool) -> dict[str, Any]:
    """Shape, type and the SHA-256 of the values in C order, little-endian, records packed."""
    values = np.array(np.ma.getdata(array), order="C").astype(packed_little_endian(array.dtype))
    if inline and values.dtype.kind in "fc":
        # The text `.nan` has no bit pattern, so the usual one stands for it.
        parts = values.reshape(-1).view(values.real.dtype)
        parts[np.isnan(parts)] = np.nan
    return {
        "shape": list(values.shape),
        "datatype": datatype_name(values.dtype),
        "sha256": hashlib.sha256(values.tobytes()).hexdigest(),
    }


def pointer_step(key: object) -> str:
    text = json.dumps(key) if isinstance(key, bool) else str(key)
    return text.replace("~", "~0").replace("/", "~1")


def ndarray_nodes(node: Any, pointer: str = "") -> Iterator[tuple[str, Any]]:
    """Every ndarray node of a tree without cycles, masks included, under each of its paths."""
    if str(getattr(node, "_tag", "")).startswith(NDARRAY_TAG):
        yield pointer, node
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from ndarray_nodes(child, f"{pointer}/{pointer_step(key)}")


def describe(path: Path) -> dict[str, Any]:
    tree = asdf.util.load_yaml(path, tagged=True)
    with asdf.open(path, lazy_tree=True, ignore_unrecognized_tag=True) as file:
        arrays = {
            pointer: summarize(
                asdf.yamlutil.tagged_tree_to_custom_tree(node, file)[...], "source" not in node
            )
            for pointer, node in ndarray_nodes(tree)
        }
    return {"arrays": arrays}
