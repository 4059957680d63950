"""What a benchmark case is, and how its result is printed."""

import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Contender

TABLE_HEAD = """\
| Case | Threads | Peer ms | Peer checking ms | Our ms | Ours unchecked ms | First call ms | Ratio \
| Our size |
| --- | --: | --: | --: | --: | --: | --: | --: | --: |"""


def milliseconds(value: float) -> str:
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}"


@dataclass(frozen=True)
class Case:
    action: str
    workload: str
    threads: int
    peer: Contender
    ours: Contender
    checking_peer: Contender | None = None
    ours_unchecked: Contender | None = None
    note: str = ""

    @property
    def name(self) -> str:
        return f"{self.action}/{self.workload}/{self.threads}"

    def run(self, path: Path) -> str:
        """Time the contenders back to back, and return a row of the table."""
        checking = self.checking_peer(path, self.threads) if self.checking_peer else None
        peer = self.peer(path, self.threads)
        ours = self.ours(path, self.threads)
        unchecked = self.ours_unchecked(path, self.threads) if self.ours_unchecked else None
        if ours.crc != peer.crc:
            sys.exit(f"{self.name}: values differ: our CRC is {ours.crc:08x}, not {peer.crc:08x}")
        ratio = peer.warm_ms / ours.warm_ms
        growth = ours.size / peer.size - 1 if ours.size and peer.size else None
        cells = [
            f"{self.action} `{self.workload}`" + (f" ({self.note})" if self.note else ""),
            str(self.threads),
            milliseconds(peer.warm_ms),
            milliseconds(checking.warm_ms) if checking else "",
            milliseconds(ours.warm_ms),
            milliseconds(unchecked.warm_ms) if unchecked else "",
            milliseconds(ours.first_ms),
            f"{ratio:.2f}",
            "" if growth is None else f"{growth:+.2%}",
        ]
        return f"| {' | '.join(cells)} |"
