"""How every contender is timed: in this process, in a JVM of its own, or as a whole command."""

import gc
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = ROOT / "bin" / "asdf-cli"
WARM_UP_MS = 2500
REPEAT = 5
# Short calls are repeated for this long, because a shared machine has slow spells.
TIMED_MS = 1500
PROCESS_RUNS = 3
HEAP = "3g"


@dataclass(frozen=True)
class Timing:
    ms: float
    crc: int
    """A CRC-32 of what was read. It is taken outside the timed part."""
    size: int | None = None
    """The bytes of the file that was written, if any."""


Contender = Callable[[Path, int], Timing]
"""Times one side of a case, given the workload and the number of threads."""


def measure[T](
    action: Callable[[], T],
    crc: Callable[[T], int],
    repeat: int = REPEAT,
    prepare: Callable[[], None] = lambda: None,
) -> Timing:
    """Warm up, and take the best of some calls. Stopwatch.java does the same."""

    def timed() -> tuple[float, T]:
        prepare()
        start = time.perf_counter()
        result = action()
        return (time.perf_counter() - start) * 1000, result

    spent = 0.0
    while spent < WARM_UP_MS:
        spent += timed()[0]
    best = float("inf")
    deadline = time.perf_counter() + TIMED_MS / 1000
    calls = 1
    while calls < repeat or time.perf_counter() < deadline:
        gc.collect()
        best = min(best, timed()[0])
        calls += 1
    gc.collect()
    last, result = timed()
    return Timing(min(best, last), crc(result))


def measure_process(action: Callable[[], object], prepare: Callable[[], None]) -> Timing:
    """The best of a few runs of a whole process, which has nothing to warm up."""
    times = []
    for _ in range(PROCESS_RUNS):
        prepare()
        start = time.perf_counter()
        action()
        times.append((time.perf_counter() - start) * 1000)
    return Timing(min(times), 0)


def output_of(*command: object, env: dict[str, str] | None = None) -> str:
    """Run a command, and end this program if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(words, stdout=subprocess.PIPE, encoding="utf-8", env=env, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{shlex.join(words)} ended with status {done.returncode}")
    return done.stdout


def maven(module: str, phase: str) -> None:
    print(f"Building {module}", file=sys.stderr)
    options = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip"]
    output_of("mvn", *options, "-f", ROOT / "pom.xml", "-pl", module, "-am", phase)


def build() -> None:
    maven("asdf-bench", "package")
    output_of(CLI, "--help")


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A free name on the same disk, in a folder that is removed afterwards."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        yield Path(folder, path.name)


def java_launcher() -> str:
    home = os.environ.get("JAVA_HOME")
    return str(Path(home, "bin", "java")) if home else "java"


def java_command(main_class: str, *flags: str) -> list[object]:
    flags += ("--enable-native-access=ALL-UNNAMED", *os.environ.get("JAVA_OPTS", "").split())
    jar = ROOT / "asdf-bench" / "target" / "asdf-bench.jar"
    return [java_launcher(), *flags, "-cp", jar, f"io.github.asdf4j.bench.{main_class}"]


def in_jvm(
    main_class: str, *arguments: object, heap: str = HEAP, more_flags: tuple[str, ...] = ()
) -> str:
    """The output of one of our classes, run in a new JVM."""
    # A fixed heap, because a collection between runs would otherwise give its pages back.
    flags = [f"-Xms{heap}", f"-Xmx{heap}", *more_flags]
    return output_of(*java_command(main_class, *flags), *arguments)


def time_in_jvm(main_class: str, *arguments: object, repeat: int = REPEAT) -> Timing:
    effort = f"{WARM_UP_MS},{repeat},{TIMED_MS}"
    return Timing(**json.loads(in_jvm(main_class, effort, *arguments)))


def java(task: str, verify: bool = True) -> Contender:
    """A constant of Task.java."""
    return lambda path, threads: time_in_jvm("Bench", path, threads, task, verify)
