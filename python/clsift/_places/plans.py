"""What the places on a device share: their calls go through plans."""

from collections.abc import Sequence

from .. import _core
from .._contexts import Context, log
from .place import Call

NO_MEM = (0, 0)


def refuse_device(device: str, kind: str) -> None:
    if device:
        raise ValueError(f"device is {device!r}, but {kind} is worked on where it lies")


def plan_for(
    context: Context,
    call: Call,
    inputs: Sequence["_core.Layout | None"],
    outputs: Sequence["_core.Layout | None"],
    first_input: "_core.Mem",
) -> _core.Plan:
    def make() -> _core.Plan:
        return call.task.job().plan(context.core, inputs, outputs, first_input)

    key = (type(call.task), call.task, *inputs, *outputs)
    plan = make() if call.indexes_input or call.is_planned_once else context.plans.get(key, make)
    context.pass_on_warnings()
    name = type(call.task).__name__.lower()
    log.debug("%s on device arrays: variant %s, kernel %s", name, plan.variant, plan.kernel)
    return plan
