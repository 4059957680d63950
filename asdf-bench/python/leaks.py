"""Prints handles, threads and native memory over 50,000 opens, good and failing. Linux only."""

from pathlib import Path

from timing import in_jvm, scratch_beside

TABLE_HEAD = """\
| Opens | Refused | Handles | Threads | MiB beyond the heap |
| --: | --: | --: | --: | --: |"""
# With the heap resident from the start and no optimising compiler, any growth is ours.
FLAGS = ("-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1")


def run(folder: Path, _scale: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    print(TABLE_HEAD)
    with scratch_beside(folder / "leaks.asdf") as scratch:
        print(in_jvm("Leaks", scratch, heap="256m", more_flags=FLAGS), end="", flush=True)
