"""What is timed, and the rows of a table that set timings side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from data import Data

Call = Callable[[], object]


@dataclass(frozen=True)
class Bench:
    """Where the measurements run."""

    device: str
    programs: Path
    folder: Path
    ecg: Path | None


@dataclass(frozen=True)
class Timing:
    name: str
    seconds: float
    items: float = 1
    copy_share: float | None = None
    workspace_bytes: int = 0

    @property
    def rate(self) -> float:
        return self.items / self.seconds


class Contender(Protocol):
    """Something to time. Equal contenders are timed once."""

    def measure(self, bench: Bench) -> Timing: ...


@dataclass(frozen=True)
class Peer:
    """Another library. `make_call` takes the rows and the parameters, and gives the call."""

    name: str
    make_call: Callable[..., Call]
    data: Data
    parameters: tuple[object, ...] = ()
    most_values: int | None = None

    def timing(self, seconds: float, values: int) -> Timing:
        name = self.name if values == self.data.size else f"{self.name}, on a slice"
        return Timing(name, seconds, values)


@dataclass(frozen=True)
class Row:
    """`ours` beside the fastest of `rivals`, with the targets that the job has."""

    job: str
    ours: Contender
    rivals: tuple[Contender, ...] = ()
    least_ratio: float | None = None
    least_rate: float | None = None
    least_copy_share: float | None = None
    most_seconds: float | None = None


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    rows: list[Row]
