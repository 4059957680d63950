"""Prints ratio and speeds for each codec, on a catalogue and an image. There is no peer."""

from pathlib import Path

from timing import in_jvm, scratch_beside
from workloads import workload

LOSSLESS = [
    "none",
    "zlib",
    "bzip2",
    "lz4",
    "lz4f",
    "zstd",
    "blosc",
    "blosc:cname=lz4",
    "blosc:shuffle=bit",
    "blosc2",
    "blosc2:filters=shuffle+bytedelta",
]
ZFP = ["zfp:reversible", "zfp:accuracy=0.001", "zfp:rate=8"]
CODECS = {"abacus_halos": LOSSLESS, "image_blsc": LOSSLESS + ZFP}
TABLE_HEAD = """\
| Workload | Codec | Ratio | Write MB/s | Read MB/s | Exact |
| --- | --- | --: | --: | --: | --- |"""


def run(folder: Path, scale: float) -> None:
    print(TABLE_HEAD)
    for name, codecs in CODECS.items():
        path = workload(name, folder, scale)
        with scratch_beside(path) as output:
            rows = in_jvm("CodecTable", path, output, *codecs).splitlines()
        for codec, row in zip(codecs, rows, strict=True):
            print(f"| `{name}` | `{codec}` | {row} |", flush=True)
