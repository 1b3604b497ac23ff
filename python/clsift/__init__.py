"""Fast, exact order statistics on batches of signals, on the CPU or any OpenCL device.

The functions take the arrays and tables of NumPy, pandas, Polars, Arrow, xarray, astropy, Dask,
PyOpenCL, CuPy and PyTorch, and return the same kind, with its mask and its unit. `clsift.compat`
has drop-ins for NumPy, SciPy and Bottleneck.

Examples
--------
>>> import clsift
>>> clsift.sliding_median([3, 4, 90, 5, 6], 3)
array([3., 4., 5., 6., 6.])
"""

from pathlib import Path

from . import _core
from ._api.clipping import sigma_clip
from ._api.outliers import hampel, outliers
from ._api.search import detect, match
from ._api.sliding import (
    sliding_biweight,
    sliding_mad,
    sliding_median,
    sliding_quantile,
    sliding_rank,
    sliding_rank_mean,
    sliding_trimmed_mean,
)
from ._api.sorting import argsort, sort, sort_by_key
from ._api.whole_rows import biweight, mad, median, quantile, trimmed_mean
from ._contexts import configure
from ._devices import Device, devices
from ._errors import ClsiftWarning, Error
from ._tasks.outliers import Outliers

__all__ = [
    "ClsiftWarning",
    "Device",
    "Error",
    "Outliers",
    "argsort",
    "biweight",
    "configure",
    "detect",
    "devices",
    "get_include",
    "hampel",
    "mad",
    "match",
    "median",
    "outliers",
    "quantile",
    "sigma_clip",
    "sliding_biweight",
    "sliding_mad",
    "sliding_median",
    "sliding_quantile",
    "sliding_rank",
    "sliding_rank_mean",
    "sliding_trimmed_mean",
    "sort",
    "sort_by_key",
    "trimmed_mean",
]
__version__: str = _core.version()

# Pickles and tracebacks then hold the public names, which stay when the modules move.
for _class in (ClsiftWarning, Device, Error, Outliers):
    _class.__module__ = __name__


def get_include() -> str:
    """Return the folder of the headers that sort inside a kernel of your own.

    Give it to the OpenCL compiler with ``-I``, and include ``"clsift/group_sort.h"``.

    Examples
    --------
    >>> from pathlib import Path
    >>> Path(clsift.get_include(), "clsift", "group_sort.h").is_file()
    True
    """
    return str(Path(_core.__file__).parent / "include")
