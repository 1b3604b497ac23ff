"""What the places on a device share: their calls go through plans."""

from .. import _core
from .._contexts import Context, log
from .place import Call


def refuse_device(device: str, kind: str) -> None:
    if device:
        raise ValueError(f"device is {device!r}, but {kind} is worked on where it lies")


def plan_for(
    context: Context,
    call: Call,
    layouts: dict[str, "_core.Layout"],
    buffers: dict[str, "_core.Mem"],
) -> _core.Plan:
    def make() -> _core.Plan:
        return call.task.job().plan(context.core, layouts, buffers)

    key = (type(call.task), call.task, *layouts.items())
    plan = make() if call.indexes_rows or call.has_ranges else context.plans.get(key, make)
    context.pass_on_warnings()
    name = type(call.task).__name__.lower()
    log.debug("%s on device arrays: variant %s, kernel %s", name, plan.variant, plan.kernel)
    return plan
