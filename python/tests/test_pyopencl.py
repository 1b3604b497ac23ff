"""What is particular to PyOpenCL's arrays."""

import threading

import clsift
import numpy as np
import pytest
from every_function import each
from numpy.testing import assert_array_equal
from processes import run_python

cl = pytest.importorskip("pyopencl")
cl_array = pytest.importorskip("pyopencl.array")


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


@pytest.fixture
def pool(queue):
    tools = pytest.importorskip("pyopencl.tools")
    return tools.MemoryPool(tools.ImmediateAllocator(queue))


def take_free_blocks(queue, pool, sizes):
    """Return arrays of sevens, in every block of these sizes that the pool would hand out again."""
    return [cl_array.to_device(queue, np.full(size, 7, "u1"), pool) for size in list(sizes) * 2]


def noting_sizes(pool, sizes):
    return lambda size: sizes.append(size) or pool(size)


LATE_CALLS = {
    "workspace": clsift.sort,
    "temporary": lambda x: clsift.detect(x, np.float32([0.2, 0.7]), output="count"),
    "dropped result": lambda x: clsift.sort_by_key(x, x)[1],
    "own plan": lambda x: clsift.sliding_median(x, 5, times=np.arange(x.shape[1])),
    "flattened": lambda x: clsift.sort(x.T, axis=None),
}


@each(LATE_CALLS, name="call")
def test_nothing_goes_back_to_a_pool_while_kernels_need_it(queue, pool, rng, call):
    x, sizes = rng.random((2, 100_000), "f4"), []
    own = cl.CommandQueue(queue.context)
    inputs = [cl_array.to_device(own, x, noting_sizes(pool, sizes))]
    gate = cl.UserEvent(queue.context)
    inputs[0].add_event(gate)
    result = call(inputs.pop())
    clsift.configure(cache_dir="")  # The plans go too.
    others = take_free_blocks(queue, pool, sizes)
    gate.set_status(cl.command_execution_status.COMPLETE)
    assert_array_equal(result.get(), call(x))
    assert all((other.get() == 7).all() for other in others)


def test_a_pool_gets_all_its_memory_back_without_a_further_call(queue, pool, rng):
    clsift.sort(cl_array.to_device(queue, rng.random((2, 100_000), "f4"), pool)).finish()
    for thread in threading.enumerate():
        if thread.name == "clsift-release":
            thread.join()
    assert pool.active_blocks == 0


def test_a_loop_that_outruns_the_device_does_not_fill_its_memory(queue, pool, rng, monkeypatch):
    monkeypatch.setattr("clsift._places.backlog._MOST_SHARE", 0)
    x = rng.random((2, 100_000), "f4")
    on_device = cl_array.to_device(queue, x, pool)
    for _ in range(20):
        on_device = clsift.sort(on_device)
    assert_array_equal(on_device.get(), np.sort(x))
    assert pool.active_blocks + pool.held_blocks < 10
    assert clsift.median(on_device[0]).get() == np.median(x[0])


def test_out_does_not_wait_for_its_own_upload():
    """An upload's event blocks when it is dropped, with the GIL held, so no thread could end it."""
    ended = run_python("""
        import clsift, numpy as np, pyopencl as cl, pyopencl.array as cl_array
        clsift.configure(cache_dir="")
        queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))
        x, gate = cl_array.empty(queue, 3, "f4"), cl.UserEvent(queue.context)
        upload = dict(wait_for=[gate], is_blocking=False)
        x.add_event(cl.enqueue_copy(queue, x.data, np.float32([3, 1, 2]), **upload))
        for _ in range(30):
            clsift.sort(x, out=x)
        gate.set_status(cl.command_execution_status.COMPLETE)
        assert x.get().tolist() == [1, 2, 3]
    """)
    assert not ended.stderr


def test_a_converted_result_is_written_after_the_earlier_work_on_out(queue):
    x = cl_array.to_device(queue, np.float16([3, 1, 2]))
    out, other = cl_array.empty_like(x), cl.CommandQueue(queue.context)
    clsift.sort(x)
    gate = cl.UserEvent(queue.context)
    out.add_event(cl.enqueue_copy(other, out.data, x.data, wait_for=[gate]))
    threading.Timer(0.2, gate.set_status, [cl.command_execution_status.COMPLETE]).start()
    assert clsift.sort(x, out=out).get().tolist() == [1, 2, 3]


@pytest.mark.parametrize("dtype", ["?", "f4"])
def test_any_view_as_one_row(queue, rng, dtype):
    x = rng.integers(0, 2, (4, 5, 6)).astype(dtype)
    on_device = cl_array.to_device(queue, x)
    for view in (lambda x: x.T, lambda x: x[1:, ::-2, 3:], lambda x: x.transpose((1, 0, 2))[:0]):
        hits = clsift.detect(view(on_device), 0, output="hits", axis=None).get()
        assert_array_equal(hits[:, 1], np.flatnonzero(view(x)))
