"""What is particular to PyOpenCL's arrays."""

import clsift
import numpy as np
import pytest
from numpy.testing import assert_array_equal

cl = pytest.importorskip("pyopencl")
cl_array = pytest.importorskip("pyopencl.array")


@pytest.fixture(scope="module")
def queue():
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


@pytest.mark.parametrize("in_order", [True, False])
def test_a_call_waits_for_the_arrays_events_and_does_not_block(queue, rng, in_order):
    x = rng.random(1000, "f4")
    any_order = cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    own = cl.CommandQueue(queue.context, properties=0 if in_order else any_order)
    source, on_device = cl_array.to_device(queue, x), cl_array.to_device(own, np.zeros_like(x))
    clsift.sliding_median(on_device, 5).finish()
    gate = cl.UserEvent(queue.context)
    on_device.add_event(cl.enqueue_copy(queue, on_device.data, source.data, wait_for=[gate]))
    result = clsift.sliding_median(on_device, 5)
    assert result.events[-1].command_execution_status > cl.command_execution_status.COMPLETE
    gate.set_status(cl.command_execution_status.COMPLETE)
    assert_array_equal(result.get(), clsift.sliding_median(x, 5))


def test_only_the_result_is_allocated(queue, rng):
    sizes = []

    def allocator(size):
        sizes.append(size)
        return cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, size)

    x = rng.random(1000, "f4")
    on_device = cl_array.to_device(queue, x, allocator)
    sizes.clear()
    result = clsift.sliding_median(on_device[::-2], 5)
    assert sizes == [500 * 4]
    assert_array_equal(result.get(), clsift.sliding_median(x[::-2], 5))


def test_a_memory_pool(queue, rng):
    tools = pytest.importorskip("pyopencl.tools")
    x = rng.random(1000, "f4")
    on_device = cl_array.to_device(queue, x, tools.MemoryPool(tools.ImmediateAllocator(queue)))
    assert clsift.median(on_device).get() == np.median(x)


def test_what_cannot_work_is_refused(queue):
    x = cl_array.to_device(queue, np.ones((2, 4), "f4"))
    with pytest.raises(ValueError, match="no queue"):
        clsift.median(x.with_queue(None))
    with pytest.raises(ValueError, match="where it lies"):
        clsift.median(x, device="cpu")
    foreign = cl_array.to_device(cl.CommandQueue(cl.Context([queue.device])), np.ones(2, "f4"))
    with pytest.raises(TypeError, match="above must be"):
        clsift.detect(x, foreign)


def test_a_kernel_can_include_the_device_headers(queue):
    source = '#include "clsift/key_order.h"\nkernel void nothing(void) {}'
    program = cl.Program(queue.context, source).build(["-I", clsift.get_include()])
    assert program.kernel_names == "nothing"
