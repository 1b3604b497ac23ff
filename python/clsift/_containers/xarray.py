"""xarray's DataArray, around any array."""

from collections.abc import Sequence
from typing import Any

import xarray as xr

from .._arrays import Array
from .contents import Contents, Measure
from .plain import DEFAULT_AXIS, Axis, Container, Label, Several


def _numbered(x: Any, axis: Any, dim: Any) -> Any:
    if dim is None:
        if isinstance(axis, str):
            raise TypeError(f"axis is {axis!r}; it must be a number, or use dim={axis!r}")
        if axis is DEFAULT_AXIS and x.ndim > 1:
            raise ValueError(
                f"x has the dimensions {x.dims}; say along which to work, with dim or axis"
            )
        return axis
    if axis is not DEFAULT_AXIS:
        raise TypeError("axis and dim are both given; give only one of them")
    if isinstance(dim, Several):
        if dim.given and len(set(dim.given)) < len(dim.given):
            raise ValueError(f"dim is {dim.given}, which has a repeated dimension; name each once")
        return dim.mapped(lambda each: _numbered(x, axis, each))
    if dim not in x.dims:
        raise ValueError(f"dim is {dim!r}; it must be one of {x.dims}")
    return x.dims.index(dim)


class DataArrayContainer(Container):
    __slots__ = ("_dims", "_x")

    def __init__(self, x: Any, contents: Contents, axis: Axis | Several | None, dim: Any) -> None:
        super().__init__(contents, _numbered(x, axis, dim))
        self._x = x
        self._dims = {x.dims[axis] for axis in self.axes}

    def number_of(self, axis: Any, dim: Any) -> int:
        return super().number_of(_numbered(self._x, axis, dim), None)

    def _labelled(self, result: Array, like: Any, dims: Any, measure: Measure) -> Any:
        # Not a copy of `like`, whose encoding would round the result when it is saved.
        attrs = {} if measure is Measure.number else dict(self._x.attrs)
        labelled = xr.DataArray(
            self.contents.dressed(result, measure), like.coords, dims, attrs=attrs
        )
        # Not an argument above, where None means the name of a Dask array.
        labelled.name = self._x.name
        return labelled

    def _across(self) -> Any:
        """Return the labels that don't change along the axis."""
        coords = self._x.coords
        along = [name for name in coords if self._dims & set(coords[name].dims)]
        return coords.to_dataset().drop_vars(along)

    def _row_dims(self) -> tuple[Any, ...]:
        return tuple(dim for dim in self._x.dims if dim not in self._dims)

    def within(self, result: Array, starts: dict[int, int], measure: Measure) -> Any:
        like = self._x.isel(
            {
                self._x.dims[axis]: slice(start, start + result.shape[axis])
                for axis, start in starts.items()
            }
        )
        return self._labelled(result, like, like.dims, measure)

    def per_row(self, result: Array, measure: Measure = Measure.value) -> Any:
        return self._labelled(result, self._across(), self._row_dims(), measure)

    def stacked(self, result: Array, qs: Sequence[float], label: Label, measure: Measure) -> Any:
        like = label(result[0])
        if "quantile" in like.dims:
            raise ValueError("the array has a dimension 'quantile' already; rename it")
        like = like.drop_vars("quantile", errors="ignore")
        labelled = self._labelled(result, like, ("quantile", *like.dims), measure)
        return labelled.assign_coords(quantile=list(qs))

    def times(self) -> Any:
        return self._x.indexes.get(self._x.dims[self.axis])

    def labels_at(self, index: tuple[Array, ...], times: Any) -> list[tuple[Any, Any]]:
        labels = {
            dim: self._x.get_index(dim).take(places).to_flat_index()
            for dim, places in zip(self._x.dims, index, strict=True)
        }
        if len(self.axes) != 1:
            return list(labels.items())
        dim = self._x.dims[self.axis]
        own = labels.pop(dim)
        if times is not None:
            return [("time", times), *labels.items()]
        # Without a coordinate, its labels would only repeat the positions.
        return [(dim, own), *labels.items()] if dim in self._x.indexes else list(labels.items())

    def check_labels_of_times(self, times: Any) -> None:
        if not isinstance(times, xr.DataArray):
            return
        own, given = self._x.dims[self.axis], times.dims[0]
        if given in self._row_dims():
            raise ValueError(f"times runs along {given!r}, but the window slides along {own!r}")
        self._refuse_other_order(times.indexes.get(own))

    def reordered(self, result: Array, measure: Measure = Measure.value) -> Any:
        if self.is_flat:
            return super().reordered(result, measure)
        return self._labelled(result, self._across(), self._x.dims, measure)

    def aligned(self, name: str, by_row: Any) -> Any:
        if not isinstance(by_row, xr.DataArray):
            return by_row
        sizes = {dim: self._x.sizes[dim] for dim in self._row_dims()}
        if not set(by_row.dims) <= set(sizes):
            raise ValueError(f"{name} has the dimensions {by_row.dims}; a row has {tuple(sizes)}")
        xr.align(self._x, by_row, join="exact", copy=False)
        # Broadcasting would drop a unit.
        plain = by_row.variable.copy(data=self.in_own_unit(name, by_row.data))
        return plain.set_dims(sizes).data

    def aligned_table(self, name: str, table: Any) -> Any:
        if not isinstance(table, xr.DataArray) or not set(self._row_dims()) <= set(table.dims):
            return table
        xr.align(self._across(), table, join="exact", copy=False)
        return table.transpose(*self._row_dims(), ...)
