"""Arrays on a CUDA device, which the library works on where they lie, on the current stream.

The framework allocates the results and the workspace on that stream, so it hands their memory out
again only to work that comes after the kernels.
"""

from abc import abstractmethod
from collections.abc import Hashable
from typing import ClassVar

from .. import _core
from .._arrays import INT64, UINT8, Array, Shape
from .._contexts import contexts
from .._errors import Error, warn
from .host import HostPlace
from .place import Call, Place
from .plans import plan_for


class CudaPlace(Place):
    by_array_type: ClassVar[dict[type, type["CudaPlace"]]] = {}

    def __init_subclass__(cls, array_type: type) -> None:
        cls.by_array_type[array_type] = cls

    @staticmethod
    @abstractmethod
    def dense_kind(x: Array) -> Hashable:
        """Return the GPU, type and shape of an array that is dense in C order, and else None."""

    @abstractmethod
    def ordinal(self) -> int:
        """Return CUDA's number for the device, or raise an `Error` if it isn't CUDA's."""

    @abstractmethod
    def stream(self) -> int: ...

    @abstractmethod
    def wait_for_stream(self) -> None: ...

    @abstractmethod
    def address(self, x: Array) -> int: ...

    @abstractmethod
    def strides(self, x: Array) -> Shape:
        """Return them in elements."""

    def note_writing(self, x: Array) -> None:
        """Tell the framework, which doesn't see the kernels."""

    def run(self, call: Call) -> int:
        try:
            plan = self.plan(call)
        except Error as error:
            # If the fault is the job's own, this raises it again.
            hits = self._run_on_host(call)
            warn(f"the arrays go through the host's memory, which is slow, because {error}")
            return hits
        if not call.lists_hits:
            self.launch(plan, call.inputs, call.outputs)
            return 0
        total = self.empty((1,), INT64)
        self.launch(plan, call.inputs, call.outputs | {"total": total})
        return int(self.to_host(total)[0])

    def plan(self, call: Call) -> _core.Plan:
        context = contexts().on_device(f"cuda:{self.ordinal()}")
        arrays = call.inputs | call.outputs
        layouts = {role: self._layout(x) for role, x in arrays.items()}
        if not call.indexes_rows:
            return plan_for(context, call, layouts, {})
        self.wait_for_stream()
        return plan_for(context, call, layouts, {"rows": (self.address(arrays["rows"]), 0)})

    def launch(self, plan: _core.Plan, inputs: dict[str, Array], outputs: dict[str, Array]) -> None:
        arrays = inputs | outputs
        if size := plan.workspace_bytes:
            arrays["workspace"] = self.empty((size,), UINT8)
        plan.enqueue(self.stream(), {role: (self.address(x), 0) for role, x in arrays.items()}, ())
        for x in outputs.values():
            self.note_writing(x)

    def _layout(self, x: Array) -> "_core.Layout":
        dtype = self.dtype(x)
        return dtype.kind, dtype.itemsize, tuple(x.shape), self.strides(x)

    def _run_on_host(self, call: Call) -> int:
        try:
            device = str(_core.opencl_number_of_cuda(self.ordinal()))
        except Error:
            device = ""
        inputs = {role: self.to_host(x) for role, x in call.inputs.items()}
        outputs = {role: self.to_host(x) for role, x in call.outputs.items()}
        hits = HostPlace(device).run(call._replace(inputs=inputs, outputs=outputs))
        for role, target in call.outputs.items():
            self.assign(target, self.from_host(outputs[role]))
        return hits
