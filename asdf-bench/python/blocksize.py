"""Prints ratio and speeds for Blosc block sizes from 32 KiB to 4 MiB. There is no peer."""

from pathlib import Path

from reading import ABACUS
from timing import in_jvm, scratch_beside
from workloads import ARRAY_FILES, workload

TABLE_HEAD = """\
| Workload | Block KiB | Ratio | Write MB/s | Read MB/s | Cutout ms |
| --- | --: | --: | --: | --: | --: |"""


def run(folder: Path, scale: float) -> None:
    paths = {name: workload(name, folder, scale) for name in (*ABACUS, "image_blsc")}
    print(TABLE_HEAD)
    for name, path in paths.items():
        with scratch_beside(path) as output:
            codec = ARRAY_FILES[name][1].codec(with_block_size=False)
            print(in_jvm("BlockSizes", name, path, output, codec), end="", flush=True)
