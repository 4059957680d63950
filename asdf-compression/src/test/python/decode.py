"""Decode the cases that PeersDecodeTest wrote to a folder, with other libraries."""

import sys
from collections.abc import Iterator
from pathlib import Path

import asdf
import blosc
import lz4.frame
import zstandard

SHUFFLES = {"none": blosc.NOSHUFFLE, "byte": blosc.SHUFFLE, "bit": blosc.BITSHUFFLE}
ALLOWED_RATIO = 1.02
# Lengths and block starts outweigh the data of a chunk that compresses to almost nothing.
ALLOWED_BYTES = 64


def prefixed_parts(payload: bytes) -> Iterator[bytes]:
    while payload:
        end = 4 + int.from_bytes(payload[:4], "big")
        yield payload[4:end]
        payload = payload[end:]


def decode_blosc(chunks: list[bytes], codec: str) -> bytes:
    """Decode chunks, and compare their size with c-blosc's at the same settings."""
    options = dict(option.split("=") for option in codec.partition(":")[2].split(","))
    parts = [blosc.decompress(chunk) for chunk in chunks]
    theirs = 0
    for chunk, part in zip(chunks, parts, strict=True):
        blosc.set_blocksize(int.from_bytes(chunk[8:12], "little"))
        theirs += len(
            blosc.compress(
                part,
                typesize=int(options["typesize"]),
                clevel=int(options["clevel"]),
                shuffle=SHUFFLES[options["shuffle"]],
                cname=options["cname"],
            )
        )
    ours = sum(map(len, chunks))
    if ours > theirs * ALLOWED_RATIO + ALLOWED_BYTES:
        raise ValueError(f"{ours} bytes, where c-blosc takes {theirs}")
    return b"".join(parts)


def decode(stem: Path, codec: str, dialect: str) -> bytes:
    payload = stem.with_suffix(".payload").read_bytes()
    name = codec.partition(":")[0]
    if name == "blosc":
        chunks = list(prefixed_parts(payload)) if dialect == "abacus" else [payload]
        return decode_blosc(chunks, codec)
    # Like the plug-ins for these two labels, both calls stop after one frame.
    if name == "zstd":
        return bytes(zstandard.ZstdDecompressor().decompress(payload))
    if name == "lz4f":
        return bytes(lz4.frame.decompress(payload))
    with asdf.open(stem.with_suffix(".asdf"), validate_checksums=True) as file:
        return bytes(file["data"].tobytes())


def main(folder: Path) -> int:
    cases = (folder / "cases.txt").read_text().splitlines()
    failures = 0
    for number, case in enumerate(cases):
        stem = folder / str(number)
        codec, _, dialect = case.partition(" ")
        try:
            if decode(stem, codec, dialect) != stem.with_suffix(".plain").read_bytes():
                raise ValueError("wrong bytes")
        except Exception as error:
            print(f"{case}: {error}")
            failures += 1
    print(f"checked {len(cases)}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
