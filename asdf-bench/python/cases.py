"""What a benchmark case is, and how its result is printed."""

import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Contender

TABLE_HEAD = """\
| Case | Threads | Peer ms | Default I/O ms | Our ms | First call ms | Ratio | Target | Our size \
| Result |
| --- | --: | --: | --: | --: | --: | --: | --: | --: | --- |"""


def milliseconds(value: float) -> str:
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}"


@dataclass(frozen=True)
class Case:
    action: str
    workload: str
    threads: int
    target: float | None
    """The least that the peer's time over ours should be."""
    peer: Contender
    ours: Contender
    untuned_peer: Contender | None = None
    note: str = ""
    most_growth: float = 0.02
    """The share by which our file may be larger than the peer's."""

    @property
    def name(self) -> str:
        return f"{self.action}/{self.workload}/{self.threads}"

    def run(self, path: Path) -> str:
        """Time the contenders back to back, and return a row of the table."""
        untuned = self.untuned_peer(path, self.threads) if self.untuned_peer else None
        peer = self.peer(path, self.threads)
        ours = self.ours(path, self.threads)
        if ours.crc != peer.crc:
            sys.exit(f"{self.name}: values differ: our CRC is {ours.crc:08x}, not {peer.crc:08x}")
        ratio = peer.warm_ms / ours.warm_ms
        growth = ours.size / peer.size - 1 if ours.size and peer.size else None
        met = ratio >= (self.target or 0) and (growth or 0) <= self.most_growth
        cells = [
            f"{self.action} `{self.workload}`" + (f" ({self.note})" if self.note else ""),
            str(self.threads),
            milliseconds(peer.warm_ms),
            milliseconds(untuned.warm_ms) if untuned else "",
            milliseconds(ours.warm_ms),
            milliseconds(ours.first_ms),
            f"{ratio:.2f}",
            f"{self.target:.2g}" if self.target else "",
            "" if growth is None else f"{growth:+.2%}",
            ("met" if met else "missed") if self.target else "",
        ]
        return f"| {' | '.join(cells)} |"
