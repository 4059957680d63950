"""Times validating 100,000 blocks and a million nodes, beside a tenth of each. There is no peer."""

from pathlib import Path

from timing import in_jvm, scratch_beside

TABLE_HEAD = """\
| File | Whole ms | A tenth ms | Ratio |
| --- | --: | --: | --: |"""


def run(folder: Path, _scale: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    print(TABLE_HEAD)
    with scratch_beside(folder / "scaling.asdf") as scratch:
        print(in_jvm("Scaling", scratch), end="", flush=True)
