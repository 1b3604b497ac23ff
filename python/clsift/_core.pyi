"""The extension module. An OpenCL object is an address; 0 stands for none."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

# NumPy's kind and size of an element, the shape, and the strides in elements.
Layout: TypeAlias = tuple[str, int, tuple[int, ...], tuple[int, ...]]
# A buffer, and the bytes to its array's first element.
Mem: TypeAlias = tuple[int, int]

class DeviceInfo:
    id: int
    kind: str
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
    device: str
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
    def enqueue(self, queue: int, buffers: dict[str, Mem], wait_list: Sequence[int], /) -> Launch:
        """Two more roles are "workspace", and for a list of hits "total", which is one int64."""

class Job:
    def run(
        self, context: Context, inputs: dict[str, NDArray[Any]], outputs: dict[str, NDArray[Any]], /
    ) -> Report: ...
    def plan(
        self, context: Context, layouts: dict[str, Layout], buffers: dict[str, Mem], /
    ) -> Plan:
        """Only a match reads a buffer, to index its rows."""

class Route:
    """A job from the role "input" to one other."""

    def __init__(self, job: Job, role: str, watches_nan: bool) -> None: ...
    def run(
        self, context: Context, x: NDArray[Any], result: NDArray[Any], /
    ) -> tuple[int, float] | None:
        """Return the context's number of warnings, and the share of a watched result lost to NaNs.

        Return None, and do nothing, if an array is not dense and aligned.
        """

def version() -> str: ...
def devices() -> list[DeviceInfo]: ...
def open_context(
    device: str,
    queue: int,
    max_memory: int,
    cache_dir: str | None,
    tuning_file: str | None,
    main_thread: int,
    threads: int,
    /,
) -> Context: ...
def time_ranges(
    times: NDArray[Any],
    missing: NDArray[Any] | None,
    ranges: NDArray[Any],
    span: float,
    closed: str,
    trailing: bool,
    threads: int,
) -> int:
    """Fill the ranges, and return the most samples in one. All arrays are dense."""

def parse_span(text: str, /) -> tuple[int, int]:
    """Return its seconds, and the rest in attoseconds."""

def exact_key(
    dtype: object,
    kind: object,
    arguments: tuple[Any, ...],
    options: dict[str, Any],
    constants: frozenset[type],
    array_type: type,
    /,
) -> tuple[Any, ...] | None:
    """Return None unless all values but `kind` are constants, small arrays of bytes, or tuples."""

def filtered_shape(
    task: object, shape: Sequence[int], kind: str, itemsize: int, /
) -> list[int]: ...
def filter_job(task: object, /) -> Job:
    """Roles: input, output. The task's ranges and footprint must outlive the job."""

def stats_job(task: object, /) -> Job:
    """Roles: input, output."""

def clip_job(task: object, /) -> Job:
    """Roles: input; and any of mean, median, std, count, low, high and mask."""

def detect_job(task: object, /) -> Job:
    """Roles: input, output; above and below, for thresholds by row."""

def outliers_job(task: object, /) -> Job:
    """Roles: input, scales; hits, scores, deviations and centers, or else mask or cleaned."""

def sort_job(task: object, /) -> Job:
    """Roles: input and output, for the keys; values, sorted_values, indices."""

def match_job(task: object, /) -> Job:
    """Roles: rows, queries, ranges, output."""

def allow_cuda_plans(context: Context, /) -> None:
    """For a context on "cuda:N". Its plans take addresses for buffers, and a stream for a queue."""

def opencl_number_of_cuda(ordinal: int, /) -> int: ...

MAX_WINDOW: int
MAX_DIMENSIONS: int
MAX_MATCH_VALUES: int
MAX_EXACT_INTEGER: int

def default_before(window: int, trailing: bool, /) -> int: ...
def axis_doubt(window: Sequence[int], shape: Sequence[int], /) -> str: ...
def span_doubt(span: str, samples: int, most: int, min_count: int, /) -> str: ...
def noise_doubt(rows: Sequence[int], is_by_window: bool, /) -> str: ...
def rounding_doubt(x: Any, /) -> str: ...
def share_lost_to_nans(x: Any, result: Any, ranges: Any, min_count: int, /) -> float: ...
