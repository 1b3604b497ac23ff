"""astropy's arrays with a unit or a mask: Quantity, Masked, a table's columns and NDData."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

import astropy.units as u
import numpy as np

from .._arrays import BOOL, FLOAT64, Array, is_instance, is_lazy, is_masked
from .contents import Contents, Measure, own_fill_value


class Carrier(Enum):
    """The kind of array in which a result gets the unit."""

    quantity = auto()
    column = auto()
    # NDData's results are NumPy's arrays, like its own `data`.
    none = auto()


@dataclass(frozen=True)
class Unit:
    unit: Any
    carrier: Carrier = Carrier.quantity
    column_name: str | None = None

    def of(self, measure: Measure) -> Any:
        """Return astropy's unit for such a result, or None."""
        if measure is Measure.number or self.carrier is Carrier.none:
            return None
        if measure is Measure.difference and isinstance(self.unit, u.FunctionUnitBase):
            return self.unit.function_unit
        return self.unit

    def for_rows(self) -> "Unit":
        """Return the unit of an array that has this one's array among its rows."""
        return Unit(self.unit) if self.carrier is Carrier.column else self

    def converter(self, name: str, target: "Unit | None") -> Callable[[Array], Array]:
        wanted = u.dimensionless_unscaled if target is None else target.unit
        if not self.unit.is_equivalent(wanted):
            raise u.UnitConversionError(
                f"{name} has the unit '{self.unit}', which cannot be converted to "
                + ("plain numbers" if target is None else f"'{wanted}'")
            )
        return partial(_converted, self.unit, wanted)

    def put_on(self, result: Array, measure: Measure) -> Array:
        unit = self.of(measure)
        if unit is None or hasattr(result, "unit"):  # The caller's `out` has it already.
            return result
        if self.carrier is Carrier.column and np.ndim(result) > 0:
            from astropy.table import Column, MaskedColumn

            kind = MaskedColumn if is_masked(result) else Column
            return kind(result, self.column_name, unit=unit, copy=False)
        if self.carrier is Carrier.column and isinstance(unit, u.UnrecognizedUnit):
            return result  # That is a mere label, and astropy refuses all arithmetic with it.
        plain = np.asarray(result)
        quantity = u.Quantity(plain, unit, plain.dtype, copy=False, subok=True)
        if not is_masked(result):
            return quantity
        from astropy.utils.masked import Masked

        return Masked(quantity, np.ma.getmaskarray(result))


def _converted(source: Any, target: Any, values: Array) -> Array:
    plain = np.asarray(source.to(target, np.asarray(values, FLOAT64)))
    return np.ma.MaskedArray(plain, values.mask) if is_masked(values) else plain


def _with_mask(values: Array, mask: Any) -> Array:
    if mask is None:
        return values
    if is_lazy(values):
        import dask.array as da

        return da.ma.masked_array(values, da.broadcast_to(mask, values.shape).astype(BOOL))
    return np.ma.MaskedArray(values, np.broadcast_to(np.asarray(mask, BOOL), values.shape))


def of_array(x: Any) -> Contents:
    """For the subclasses of NumPy's array."""
    values = _with_mask(np.asarray(x), getattr(x, "mask", None))
    fill_value = own_fill_value(x) if is_masked(x) else None
    if getattr(x, "unit", None) is None:
        return Contents(values, None, fill_value)
    if is_instance(x, "astropy.table.column", "BaseColumn"):
        return Contents(values, Unit(x.unit, Carrier.column, x.name), fill_value)
    return Contents(values, Unit(x.unit))


def of_nddata(x: Any, data: Contents) -> Contents:
    unit = None if x.unit is None else Unit(x.unit, Carrier.none)
    return data._replace(values=_with_mask(data.values, x.mask), unit=unit)
