"""What a benchmark case is, and how its result is printed."""

import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Contender

TABLE_HEAD = """\
| Case | Threads | Who checks | Peer ms | Our ms | Ratio | Our size |
| --- | --: | --- | --: | --: | --: | --: |"""


def milliseconds(value: float) -> str:
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}"


@dataclass(frozen=True)
class Case:
    action: str
    workload: str
    threads: int
    peer: Contender
    ours: Contender
    checks: str = ""
    """Who compares the checksums of what is read: both, neither or we."""
    note: str = ""

    @property
    def name(self) -> str:
        return f"{self.action}/{self.workload}/{self.threads}/{self.checks}".rstrip("/")

    def run(self, path: Path) -> str:
        """Time the contenders back to back, and return a row of the table."""
        peer = self.peer(path, self.threads)
        ours = self.ours(path, self.threads)
        if ours.crc != peer.crc:
            sys.exit(f"{self.name}: values differ: our CRC is {ours.crc:08x}, not {peer.crc:08x}")
        ratio = peer.ms / ours.ms
        growth = ours.size / peer.size - 1 if ours.size and peer.size else None
        cells = [
            f"{self.action} `{self.workload}`" + (f" ({self.note})" if self.note else ""),
            str(self.threads),
            self.checks,
            milliseconds(peer.ms),
            milliseconds(ours.ms),
            f"{ratio:.2f}",
            "" if growth is None else f"{growth:+.2%}",
        ]
        return f"| {' | '.join(cells)} |"
