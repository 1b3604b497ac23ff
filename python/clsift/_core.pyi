"""The extension module. An OpenCL object is an address; 0 stands for none."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, TypeAlias

from numpy.typing import NDArray

# NumPy's kind and size of an element, the shape, and the strides in elements.
Layout: TypeAlias = tuple[str, int, tuple[int, ...], tuple[int, ...]]
# A buffer, and the bytes to its array's first element.
Mem: TypeAlias = tuple[int, int]
_Statistic: TypeAlias = tuple[StatisticKind, float, int, int, QuantileMethod, tuple[float, ...]]

class DeviceKind(Enum):
    cpu = 1
    gpu = 2
    other = 3

class StatisticKind(Enum):
    median = 0
    quantile = 1
    trimmed_mean = 2
    rank_mean = 3
    mad = 4

class Edge(Enum):
    reflect = 1
    mirror = 2
    nearest = 3
    wrap = 4
    constant = 5
    shrink = 6
    valid = 7
    hold = 8

class NanRule(Enum):
    propagate = 0
    omit = 1

class Output(Enum):
    any = 0
    count = 1
    first = 2
    hits = 3
    events = 4

class QuantileMethod(Enum):
    linear = 0
    lower = 1
    higher = 2
    nearest = 3
    midpoint = 4

class Closed(Enum):
    right = 0
    left = 1
    both = 2
    neither = 3

class Noise(Enum):
    residual = 0
    difference = 1
    window = 2

class Side(Enum):
    above = 0
    below = 1
    both = 2

class DeviceInfo:
    id: int
    kind: DeviceKind
    has_float64: bool
    compute_units: int
    memory_bytes: int
    max_allocation_bytes: int
    name: str
    platform: str
    driver_version: str
    problem: str

class Context:
    def device(self) -> DeviceInfo: ...
    def warnings(self) -> list[str]: ...

class Report:
    variant: str
    kernel: str
    pieces: int
    device_bytes: int
    hits: int

class Launch:
    def wait(self) -> None: ...
    def events(self) -> list[int]:
        """Each command's event, and last the whole launch's. They are lent."""

class Plan:
    workspace_bytes: int
    variant: str
    kernel: str
    def enqueue(
        self,
        queue: int,
        inputs: Sequence[Mem],
        outputs: Sequence[Mem],
        total: Mem,
        workspace: Mem,
        wait_list: Sequence[int],
        /,
    ) -> Launch: ...

class Job:
    def run(
        self,
        context: Context,
        inputs: Sequence[NDArray[Any] | None],
        outputs: Sequence[NDArray[Any] | None],
    ) -> Report: ...
    def plan(
        self,
        context: Context,
        inputs: Sequence[Layout | None],
        outputs: Sequence[Layout | None],
        first_input: Mem,
        /,
    ) -> Plan:
        """Only a match reads `first_input`, to index its rows."""

class Route:
    def __init__(
        self,
        job: Job,
        input_type: tuple[str, int],
        inputs: int,
        result_type: tuple[str, int],
        outputs: int,
        result_index: int,
        watches_nan: bool,
        /,
    ) -> None: ...
    def run(self, context: Context, x: NDArray[Any], result: NDArray[Any], /) -> int | None:
        """Return the context's number of warnings, or None if an array is not dense and aligned.

        With `watches_nan`, return -1 if the result may be mostly NaN.
        """

class FilterOptions:
    def filtered_length(self, length: int, /) -> int:
        """Check the options against rows of this length, without starting OpenCL."""

class ImportedBuffer:
    address: int

def version() -> str: ...
def devices() -> list[DeviceInfo]: ...
def open_context(
    device: str,
    queue: int,
    max_memory: int,
    cache_dir: str | None,
    tuning_file: str | None,
    main_thread: int,
    /,
) -> Context: ...
def filter_options(
    window: int,
    statistic: _Statistic,
    axis: int,
    before: int | None,
    trailing: bool,
    edge: Edge | None,
    fill: float,
    nan: NanRule,
    min_count: int,
    residual: bool,
    variant: str,
    ratio: bool,
    ranges: NDArray[Any] | None,
    /,
) -> FilterOptions:
    """The ranges, dense int64, must outlive the result and its jobs."""

def time_ranges(
    times: NDArray[Any],
    missing: NDArray[Any] | None,
    ranges: NDArray[Any],
    span: float,
    closed: Closed,
    trailing: bool,
    /,
) -> int:
    """Fill the ranges, and return the most samples in one. All arrays are dense."""

def parse_span(text: str, /) -> tuple[int, int]:
    """Return its seconds, and the rest in attoseconds."""

def filter_job(options: FilterOptions, /) -> Job:
    """Input: the signals. Output: the result."""

class Filter2dOptions:
    def filtered_size(self, height: int, width: int) -> list[int]: ...

def filter2d_options(
    window: tuple[int, int],
    statistic: _Statistic,
    axes: tuple[int, int],
    before: tuple[int, int],
    edge: Edge,
    fill: float,
    nan: NanRule,
    min_count: int,
    residual: bool,
    variant: str,
    /,
) -> Filter2dOptions: ...
def filter2d_job(options: Filter2dOptions, /) -> Job:
    """Input: the images. Output: the result."""

def stats_job(statistic: _Statistic, axis: int, nan: NanRule, variant: str, /) -> Job:
    """Input: the rows. Output: the result."""

def detect_job(
    above: float | None,
    below: float | None,
    output: Output,
    axis: int,
    carry_flags: bool,
    assume_finite: bool,
    variant: str,
    merge_gap: int,
    /,
) -> Job:
    """Inputs: the rows, and each row's upper and lower threshold. Output: the result."""

def outliers_job(baseline: FilterOptions, sigma: float, side: Side, noise: Noise, /) -> Job:
    """Input: the signals.

    Outputs: hits, scores, deviations, mask, cleaned, centers, scales.
    """

def sort_job(axis: int, descending: bool, variant: str, /) -> Job:
    """Inputs: keys, values. Outputs: sorted keys, sorted values, indices."""

def match_job(at_least: int, output: Output, rows: tuple[int, int] | None, variant: str, /) -> Job:
    """Inputs: rows, queries, ranges. Output: the result."""

def device_uuid(device: DeviceInfo, /) -> bytes | None: ...
def can_import(device: DeviceInfo, /) -> bool: ...
def import_buffer(context: Context, descriptor: int, size: int, /) -> ImportedBuffer: ...
def cuda_bytes(address: int, size: int, device: int, /) -> object:
    """A uint8 array on a CUDA device, for `from_dlpack`. It doesn't own its memory."""
