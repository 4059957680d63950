"""Check the chunks that NcdxPeersTest wrote to a folder with numcodecs, and encode them anew."""

import json
import sys
from pathlib import Path
from typing import Any

import asdf
import numcodecs
import numpy as np
from numcodecs.compat import ensure_bytes

WRONG_KEYS = [{"version": 2}, {"dtype": "f4"}, {"shape": []}, {"chunks": [0]}, {"codecs": [{}]}]


def is_valid(header: dict[str, Any], schema: dict[str, Any]) -> bool:
    try:
        asdf.schema.validate(header, schema=schema)
    except asdf.ValidationError:
        return False
    return True


def decode(chunk: Any, codecs: list[Any]) -> bytes:
    for codec in reversed(codecs):
        chunk = codec.decode(chunk)
    return bytes(ensure_bytes(chunk))


def main(folder: Path, schema: dict[str, Any]) -> None:
    for path in folder.glob("*.json"):
        header = json.loads(path.read_text())
        assert is_valid(header, schema), header
        assert not any(is_valid(header | wrong, schema) for wrong in WRONG_KEYS)
        codecs = [numcodecs.get_codec(config) for config in header["codecs"]]
        chunk = np.fromfile(folder / "plain", header["dtype"])
        for codec in codecs:
            chunk = codec.encode(chunk)
        theirs = ensure_bytes(chunk)
        decoded = decode(theirs, codecs)
        assert decode(path.with_suffix(".ours").read_bytes(), codecs) == decoded, header
        path.with_suffix(".theirs").write_bytes(theirs)
        path.with_suffix(".decoded").write_bytes(decoded)


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text()))
