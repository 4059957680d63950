"""Times commands with 64 threads beside two, in a heap of 256 MiB. There is no peer."""

import os
import subprocess
import sys
import time
from pathlib import Path

from catalog_files import REDSHIFT
from timing import CLI, PROCESS_RUNS, scratch_beside
from workloads import workload

TABLE_HEAD = """\
| Command | 2 threads ms | 64 threads ms | Ratio | 2 threads MiB | 64 threads MiB |
| --- | --: | --: | --: | --: | --: |"""


def time_and_memory(arguments: list[object], threads: int) -> tuple[float, float]:
    """The milliseconds and the most resident MiB of one run."""
    words = [str(word) for word in (CLI, *arguments, "--threads", threads)]
    flags = f"{os.environ.get('JAVA_OPTS', '')} -Xmx256m"
    start = time.perf_counter()
    with subprocess.Popen(
        words, stdout=subprocess.DEVNULL, env={**os.environ, "JAVA_OPTS": flags}
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(words)} failed")
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024


def run(folder: Path, scale: float) -> None:
    particles = workload("abacus_rvint_decoded", folder, scale)
    catalog = workload("catalog", folder, scale) / REDSHIFT
    print(TABLE_HEAD)
    with scratch_beside(particles) as output:
        table = output.with_suffix(".parquet")
        commands: dict[str, list[object]] = {
            "`validate` of particles": ["validate", particles],
            "`convert` of particles to `ncdx`": [
                *("convert", particles, output, "--force", "--codec", "blosc:shuffle=bit"),
                *("--dialect", "ncdx"),
            ],
            "`catalog` to Parquet": ["catalog", catalog, table, "--force"],
        }
        for name, arguments in commands.items():
            runs = [[time_and_memory(arguments, n) for n in (2, 64)] for _ in range(PROCESS_RUNS)]
            (two, small), (many, large) = (min(side) for side in zip(*runs, strict=True))
            cells = f"{two:.0f} | {many:.0f} | {many / two:.2f} | {small:.0f} | {large:.0f}"
            print(f"| {name} | {cells} |", flush=True)
