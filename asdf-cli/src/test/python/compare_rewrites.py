"""Check that Python asdf reads each rewrite of a file as it reads the original.

The argument is a JSON file that lists, for each NAME in its folder, each WAY for which there is a
rewrite NAME.WAY.asdf.
"""

import gc
import json
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import asdf
import numpy as np

import blsc
from describe import NDARRAY_TAG, summarize
from labels import register_ncdx

STORAGE_KEYS = {"source", "data", "datatype", "byteorder", "shape", "offset", "strides", "mask"}
# Python cannot read some corpus files, but a fault in this script must not pass for that.
LEAST_SHARE_READ = 0.9
# Python takes long to open the many parts of larger files, which show nothing new.
MOST_EXPLODED_ARRAYS = 20

Fact = tuple[str, Any]


class ArrayFacts(NamedTuple):
    tag: str
    values: dict[str, Any]
    mask: bytes
    readable_inline: bool


def readable_inline(array: np.ndarray) -> bool:
    """Python asdf cannot read back its own inline form of nested records and most empty arrays."""
    if names := array.dtype.names:
        return array.size > 0 and not any(array.dtype[name].base.names for name in names)
    return 0 not in array.shape[:-1]


def array_facts(node: Any, file: asdf.AsdfFile) -> ArrayFacts:
    array = asdf.yamlutil.tagged_tree_to_custom_tree(node, file)[...]
    mask = np.ma.getmaskarray(array).tobytes() if np.ma.isMaskedArray(array) else b""
    return ArrayFacts(node._tag, summarize(array, inline=True), mask, readable_inline(array))


def facts(node: Any, file: asdf.AsdfFile, pointer: str, seen: dict[int, str]) -> Iterator[Fact]:
    """All that the tagged tree says, apart from where its arrays are stored."""
    tag = getattr(node, "_tag", None)
    if not isinstance(node, dict | list):
        yield pointer, (tag, sorted(map(repr, node)) if isinstance(node, set) else repr(node))
    elif seen.setdefault(id(node), pointer) != pointer:
        yield pointer, f"alias of {seen[id(node)]}"
    else:
        children = list(node.items() if isinstance(node, dict) else enumerate(node))
        if str(tag).startswith(NDARRAY_TAG):
            yield pointer, array_facts(node, file)
            children = [(k, v) for k, v in children if isinstance(k, str) and k not in STORAGE_KEYS]
        else:
            yield pointer, (tag, isinstance(node, dict), len(children))
        for key, child in children:
            yield from facts(child, file, f"{pointer}/{key!r}", seen)


def read(path: Path) -> list[Fact]:
    with asdf.open(path, _force_raw_types=True, memmap=False) as file:
        # A new encoding is recorded in these two.
        tree = {key: value for key, value in file.tree.items() if key != "asdf_library"}
        if isinstance(history := tree.get("history"), dict):
            history.pop("extensions", None)
            if not history:
                del tree["history"]
        return list(facts(tree, file, "", {}))


def difference(expected: list[Fact], path: Path) -> str | None:
    try:
        found = read(path)
    except Exception as error:
        return repr(error)[:300]
    pairs = zip(expected, found, strict=True)
    return next((f"{got} is not {wanted}"[:600] for wanted, got in pairs if got != wanted), None)


def main(listing: Path) -> None:
    gc.set_threshold(500_000)
    warnings.simplefilter("ignore")
    asdf.get_config().validate_on_read = False
    blsc.register()
    register_ncdx()
    rewrites = json.loads(listing.read_text(encoding="utf-8"))
    faults, unread = [], []
    for name, ways in rewrites.items():
        try:
            expected = read(listing.parent / name)
        except Exception as error:
            unread.append(f"{name}: {error!r}"[:200])
            continue
        arrays = [fact for _, fact in expected if isinstance(fact, ArrayFacts)]
        skipped = {
            "inlined": not all(array.readable_inline for array in arrays),
            "exploded": len(arrays) > MOST_EXPLODED_ARRAYS,
        }
        paths = (listing.parent / f"{name}.{way}.asdf" for way in ways if not skipped.get(way))
        for path in {path.read_bytes(): path for path in paths}.values():
            if fault := difference(expected, path):
                faults.append(f"{path.relative_to(listing.parent)}: {fault}")
    print(*unread, sep="\n")
    if len(unread) > len(rewrites) * (1 - LEAST_SHARE_READ):
        faults.append(f"Python could not read {len(unread)} originals")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
