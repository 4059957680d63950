"""Time asdf4j beside its peers, check that the values agree, and print a Markdown table."""

import argparse
import os
from pathlib import Path

import arrow_sum
import blocksize
import blosc2_chunk
import blsc
import catalog_large
import catalog_suite
import codec_table
import large
import leaks
import libzfp
import many_rows
import many_threads
import parquet_large
import parquet_suite
import reading
import scaling
import spark_sum
import wcs_suite
import writing
from cases import TABLE_HEAD, Case
from timing import ROOT, build
from workloads import workload

SUITES = {
    "read": reading.CASES,
    "write": writing.CASES,
    "blosc2": blosc2_chunk.CASES,
    "zfp": libzfp.CASES,
    "parquet": parquet_suite.CASES,
    "wcs": wcs_suite.CASES,
    "catalog": catalog_suite.CASES,
}
# These print their own results, and run only when they are named.
EXTRAS = {
    "arrow": arrow_sum,
    "blocksize": blocksize,
    "catalog-large": catalog_large,
    "codecs": codec_table,
    "large": large,
    "many-rows": many_rows,
    "many-threads": many_threads,
    "parquet-large": parquet_large,
    "scaling": scaling,
    "leaks": leaks,
    "spark": spark_sum,
}


def cases_named(name: str) -> list[Case]:
    """A suite, or the cases whose names hold these whole parts."""
    every = (case for suite in SUITES.values() for case in suite)
    return SUITES.get(name) or [case for case in every if f"/{name}/" in f"/{case.name}/"]


def parse_arguments() -> argparse.Namespace:
    has_abacusutils = bool(os.environ.get(catalog_suite.PEER_VARIABLE))
    listing = "".join(
        f"suite {suite}:\n" + "".join(f"  {case.name}\n" for case in cases)
        for suite, cases in SUITES.items()
    )
    parser = argparse.ArgumentParser(
        prog="asdf-bench/run",
        description=__doc__,
        epilog=listing + "".join(f"{name}: {extra.__doc__}\n" for name, extra in EXTRAS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--scale", type=float, default=1.0, help="size of the files (default: 1)")
    parser.add_argument(
        "names",
        nargs="*",
        default=[name for name in SUITES if name != "catalog" or has_abacusutils],
        metavar="NAME",
        help="a suite, a case, or part of a case's name such as stream (default: every suite)",
    )
    arguments = parser.parse_args()
    if not arguments.scale > 0:
        parser.error("--scale must be above 0")
    for name in arguments.names:
        if name not in EXTRAS and not cases_named(name):
            parser.error(f"no suite or case is named {name}; --help lists them")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    folder = Path(os.environ.get("ASDF_BENCH_DIR") or ROOT / "asdf-bench" / "target" / "workloads")
    build()
    blsc.register()
    cases = dict.fromkeys(case for name in arguments.names for case in cases_named(name))
    paths = {case: workload(case.workload, folder, arguments.scale) for case in cases}
    if cases:
        print(TABLE_HEAD)
    for case, path in paths.items():
        print(case.run(path), flush=True)
    for name in arguments.names:
        if name in EXTRAS:
            EXTRAS[name].run(folder, arguments.scale)


if __name__ == "__main__":
    main()
