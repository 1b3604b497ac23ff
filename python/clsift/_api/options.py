"""Options that several functions share are declared in a TypedDict, with their defaults and checks.

A function takes them as ``**options: Unpack[...]``, which type checkers understand.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, NamedTuple, TypeAlias, TypedDict, TypeVar, get_args

from .._arguments import flag, text
from .._arrays import Array
from .._containers import DEFAULT_AXIS, Axis, Container, Measure, unwrap
from .._devices import DeviceName, checked_device

# It gets an option's name and value, and returns the task's field of that name.
Check: TypeAlias = Callable[[str, Any], Any]
Task = TypeVar("Task", bound=NamedTuple)


class Option(NamedTuple):
    """The note in an option's `Annotated`. One without a check is read by the function itself."""

    default: Any = None
    check: Check | None = None


class CallOptions(TypedDict, total=False):
    """Those of all functions of whole rows. `windows.py` has those of the sliding ones."""

    out: Annotated[Array, Option()]
    device: Annotated[DeviceName, Option(None, checked_device)]
    variant: Annotated[str, Option("auto", text)]


class RowOptions(CallOptions, total=False):
    """For rows whose values have positions."""

    axis: Annotated[Axis | None, Option(DEFAULT_AXIS)]
    dim: Annotated[Hashable, Option()]


class ReductionOptions(CallOptions, total=False):
    """For rows along any number of axes."""

    axis: Annotated[Axis | Sequence[int] | None, Option(DEFAULT_AXIS)]
    dim: Annotated[Hashable | Sequence[Hashable], Option()]
    keepdims: Annotated[bool, Option(False, flag)]


def unwrap_rows(x: Array, options: RowOptions, measure: Measure) -> Container:
    container = unwrap(x, options.get("axis", DEFAULT_AXIS), options.get("dim"))
    container.check_out(options["out"], measure)
    return container


def task_maker(kind: type[Task], declared: type) -> Callable[..., Task]:
    """Return a function of the options that a caller gave, and of the task's other fields."""
    options = {name: hint.__metadata__[0] for name, hint in declared.__annotations__.items()}
    checks = {name: option.check for name, option in options.items() if option.check}
    defaults = {name: kind._field_defaults.get(name) for name in kind._fields}
    defaults |= {name: check(name, options[name].default) for name, check in checks.items()}

    def make(given: Mapping[str, Any], **others: Any) -> Task:
        fields = defaults | others
        for name in given:
            if name in checks:
                fields[name] = checks[name](name, given[name])
        return kind._make(fields.values())  # Keywords would take three times as long.

    return make


@cache
def _keywords(declared: type) -> list[Parameter]:
    return [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            default=hint.__metadata__[0].default,
            annotation=hint.__origin__,
        )
        for name, hint in declared.__annotations__.items()
    ]


def full_signature(function: Callable[..., Any]) -> Signature:
    """Return its signature, with a keyword for each of its ``**options``."""
    written = signature(function)
    *named, options = written.parameters.values()
    return written.replace(parameters=named + _keywords(*get_args(options.annotation)))
