"""An xarray Dataset goes through a function variable by variable."""

from collections.abc import Callable, Hashable
from typing import Any

from .._arrays import is_instance, readable_dtype
from .._containers import DEFAULT_AXIS


def is_dataset(x: Any) -> bool:
    return is_instance(x, "xarray", "Dataset")


def _checked_dims(x: Any, axis: Any, dim: Any) -> list[Hashable]:
    """Return none for all values."""
    if axis is None:
        return []
    if dim is None and len(x.sizes) == 1:
        return list(x.sizes)
    if dim is None or axis is not DEFAULT_AXIS:
        raise ValueError(
            f"x is a Dataset with the dimensions {tuple(x.sizes)}; name one with dim, without axis"
        )
    dims = list(dim) if isinstance(dim, tuple | list) and dim not in list(x.sizes) else [dim]
    if not any(set(dims) <= set(variable.dims) for variable in x.data_vars.values()):
        raise ValueError(
            f"dim is {dim!r}, which no variable has; the Dataset's dimensions are {tuple(x.sizes)}"
        )
    return dims


def _for_variable(name: Hashable, argument: Any) -> Any:
    """A Dataset of thresholds has one for each variable."""
    if not is_dataset(argument):
        return argument
    if name not in argument:
        raise ValueError(f"an argument is a Dataset that lacks the variable {name!r} of x")
    return argument[name]


def of_dataset(
    function: Callable[..., Any], x: Any, arguments: tuple[Any, ...], options: dict[str, Any]
) -> Any:
    dims = _checked_dims(x, options.get("axis", DEFAULT_AXIS), options.get("dim"))
    chosen = {
        name: variable
        for name, variable in x.data_vars.items()
        if variable.ndim and set(dims) <= set(variable.dims)
    }
    for name, variable in chosen.items():
        readable_dtype(f"the variable {name!r}", variable.dtype)
    results = {
        name: function(
            variable,
            *(_for_variable(name, each) for each in arguments),
            **{key: _for_variable(name, each) for key, each in options.items()},
        )
        for name, variable in chosen.items()
    }
    if not all(is_instance(each, "xarray", "DataArray") for each in results.values()):
        return results  # Lists of hits have no dimension in common.
    # The results come first, so that their coordinates cut those of the variables that are kept.
    joined = x.drop_dims(dims or list(x.sizes)).assign(results)
    joined = joined.assign({name: x[name] for name in x.data_vars if name not in joined})
    return joined[[*x.data_vars, *joined.coords]]
