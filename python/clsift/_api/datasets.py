"""An xarray Dataset goes through a function variable by variable."""

from collections.abc import Callable, Hashable
from typing import Any

from .._arrays import is_instance, readable_dtype
from .._containers import DEFAULT_AXIS


def is_dataset(x: Any) -> bool:
    return is_instance(x, "xarray", "Dataset")


def _checked_dims(x: Any, axis: Any, dim: Any) -> list[Hashable]:
    if axis is None or (dim is None and len(x.sizes) == 1):
        return list(x.sizes)
    if dim is None or axis is not DEFAULT_AXIS:
        raise ValueError(
            f"x is a Dataset with the dimensions {tuple(x.sizes)}; name one with dim, without axis"
        )
    return list(dim) if isinstance(dim, tuple | list) and dim not in list(x.sizes) else [dim]


def _for_variable(name: Hashable, argument: Any) -> Any:
    """A Dataset of thresholds has one for each variable."""
    if not is_dataset(argument):
        return argument
    if name not in argument:
        raise ValueError(f"an argument is a Dataset that lacks the variable {name!r} of x")
    return argument[name]


def _joined(x: Any, dims: list[Hashable], results: dict[Hashable, Any]) -> Any:
    if results and all(type(each) is tuple for each in results.values()):
        by_output = zip(*results.values(), strict=True)
        return tuple(_joined(x, dims, dict(zip(results, each, strict=True))) for each in by_output)
    if not all(is_instance(each, "xarray", "DataArray") for each in results.values()):
        return results  # Lists of hits have no dimension in common.
    # The results come first, so that their coordinates cut those of the variables that are kept.
    joined = x.drop_dims(dims).assign(results)
    joined = joined.assign({name: x[name] for name in x.data_vars if name not in joined})
    return joined[[*x.data_vars, *joined.coords]]


def of_dataset(
    function: Callable[..., Any],
    x: Any,
    arguments: tuple[Any, ...],
    options: dict[str, Any],
    reduces: bool,
) -> Any:
    """With `reduces`, a variable needs only some of the dimensions, as in xarray."""
    axis, dim = options.get("axis", DEFAULT_AXIS), options.get("dim")
    dims = _checked_dims(x, axis, dim)
    has_enough = any if axis is None or (reduces and dims) else all
    chosen = {
        name: variable
        for name, variable in x.data_vars.items()
        if variable.ndim and has_enough(each in variable.dims for each in dims)
    }
    if dim is not None and not (chosen and set(dims) <= set(x.sizes)):
        raise ValueError(
            f"dim is {dim!r}, which no variable has; the Dataset's dimensions are {tuple(x.sizes)}"
        )
    for name, variable in chosen.items():
        readable_dtype(f"the variable {name!r}", variable.dtype)

    def of_variable(name: Hashable, variable: Any) -> Any:
        own = {key: _for_variable(name, each) for key, each in options.items()}
        if reduces and dim is not None and axis is DEFAULT_AXIS:
            own["dim"] = [each for each in dims if each in variable.dims]
        return function(variable, *(_for_variable(name, each) for each in arguments), **own)

    return _joined(x, dims, {name: of_variable(name, each) for name, each in chosen.items()})
