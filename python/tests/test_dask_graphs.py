"""A graph stands alone: it shares no array with the caller, and runs however it was stored."""

import pickle

import lazy_calls
import numpy as np
import pytest
from every_function import assert_same
from processes import run_python

da = pytest.importorskip("dask.array")
cloudpickle = pytest.importorskip("cloudpickle")

pytestmark = pytest.mark.usefixtures("doubts_ignored")
each_call = pytest.mark.parametrize("name", lazy_calls.calls(**lazy_calls.further_arrays()))


def as_received(value):
    """Like a cluster at its worst, this leaves every array read-only and at an odd address."""
    buffers = []
    stream = cloudpickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    return pickle.loads(stream, buffers=[memoryview(b"." + each.raw())[1:] for each in buffers])


@each_call
def test_arrays_that_come_unaligned_and_read_only(rng, name):
    x, call = lazy_calls.signals(rng), lazy_calls.calls(**lazy_calls.further_arrays())[name]
    lazy = as_received(call(da.from_array(x, lazy_calls.CHUNKS)))
    assert_same(lazy.compute(scheduler="synchronous"), call(x))


@each_call
def test_the_caller_may_reuse_its_arrays_before_the_graph_runs(rng, name):
    x, further = lazy_calls.signals(rng), lazy_calls.further_arrays()
    call = lazy_calls.calls(**further)[name]
    expected, lazy = call(x), call(da.from_array(x, lazy_calls.CHUNKS))
    for each in further.values():
        each[...] = np.zeros_like(each)
    assert_same(lazy.compute(scheduler="synchronous"), expected)


def test_query_planning_is_refused_by_name():
    program = """
        import dask.array as da, lazy_calls, numpy as np, pytest
        x = da.from_array(np.ones(lazy_calls.SHAPE, "f4"), chunks=lazy_calls.CHUNKS)
        for call in lazy_calls.calls(**lazy_calls.further_arrays()).values():
            with pytest.raises(TypeError, match="array.query-planning"):
                call(x)
    """
    run_python(program, DASK_ARRAY__QUERY_PLANNING="True")
