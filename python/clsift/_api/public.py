"""What all the public functions of one array share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from numpy import ndarray

from .._arrays import Array
from .._core import exact_key
from .._places import dense_cuda_kind
from .cuda_shortcut import CudaShortcut, cuda_shortcut_for
from .datasets import is_dataset, of_dataset
from .options import full_signature
from .shortcut import CONSTANTS, Shortcut, shortcut_for

Function = TypeVar("Function", bound=Callable[..., Any])
_MOST_SHORTCUTS = 128


def public(function: Function) -> Function:
    """For a function of `x` that has ``**options``, and returns an `Outcome`.

    Its callers see each option in the signature, may pass a Dataset, and get the outcome's result.
    Of its options, only `out` is always there.
    """
    signature = full_signature(function)
    keywords = frozenset(signature.parameters)
    shortcuts: dict[object, Shortcut | CudaShortcut] = {}

    @wraps(function)
    def call(x: Array, *arguments: Any, out: Array = None, **options: Any) -> Any:
        key = None
        if type(x) is ndarray:
            key = exact_key(x.dtype, x.ndim, arguments, options, CONSTANTS, ndarray)
        elif kind := dense_cuda_kind(x):
            key = exact_key((), kind, arguments, options, CONSTANTS, ndarray)
        if (known := shortcuts.get(key)) and (result := known.run(x, out)) is not None:
            return result
        if not keywords.issuperset(options):
            unknown = next(name for name in options if name not in keywords)
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument {unknown!r}")
        if type(x) is not ndarray and is_dataset(x):
            return of_dataset(call, x, arguments, options | {"out": out}, "keepdims" in keywords)
        outcome = function(x, *arguments, out=out, **options)
        # One for CUDA is made anew, since `configure` may have dropped its plan.
        make = shortcut_for if type(x) is ndarray else cuda_shortcut_for
        if key and not isinstance(known, Shortcut) and (shortcut := make(outcome, x, options)):
            if len(shortcuts) >= _MOST_SHORTCUTS:
                shortcuts.clear()
            shortcuts[key] = shortcut
        return outcome.result

    vars(call)["__signature__"] = signature
    return cast(Function, call)
