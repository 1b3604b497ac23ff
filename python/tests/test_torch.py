"""PyTorch's autograd is never misled, on the CPU or on a GPU."""

from functools import partial

import clsift
import numpy as np
import pytest

torch = pytest.importorskip("torch")
forward_ad = torch.autograd.forward_ad

# Each with the shape and the type of its `out`, for an input of 2 by 3.
WRITERS = {
    "sort": (clsift.sort, (2, 3), "float32"),
    "sort of float16": (lambda x, out: clsift.sort(x.half(), out=out), (2, 3), "float16"),
    "argsort": (clsift.argsort, (2, 3), "int64"),
    "median": (clsift.median, (2,), "float32"),
    "sliding_median": (partial(clsift.sliding_median, window=2), (2, 3), "float32"),
    "detect": (partial(clsift.detect, above=1), (2,), "bool"),
}
# Each gets a plain tensor and one with a tangent.
DUAL_CALLS = {
    "x": lambda plain, dual: clsift.median(dual),
    "out": lambda plain, dual: clsift.sort(plain, out=dual),
    "values": lambda plain, dual: clsift.sort_by_key(plain, dual),
    "values from the host": lambda plain, dual: clsift.sort_by_key(plain, dual.cpu()),
    "values with NumPy's keys": lambda plain, dual: clsift.sort_by_key(np.ones((2, 3)), dual.cpu()),
}


@pytest.fixture(params=["cpu", "cuda"])
def x(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no CUDA device")
    return torch.tensor([[3.0, 1, 2], [6, 5, 4]], device=request.param)


@pytest.mark.parametrize(("call", "shape", "dtype"), WRITERS.values(), ids=WRITERS)
def test_autograd_notices_that_out_has_overwritten_what_it_saved(x, call, shape, dtype):
    out = x.new_ones(shape, dtype=getattr(torch, dtype))
    loss = (x.new_ones(shape).requires_grad_() * out).sum()
    call(x, out=out)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_autograd_notices_a_sort_in_place_of_a_detached_view(x):
    loss = (x.requires_grad_() ** 2).sum()
    row = x.detach()[0]
    assert clsift.sort(row, out=row).tolist() == [1, 2, 3]
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_reading_a_saved_tensor_leaves_the_gradient_right(x):
    weights = torch.ones_like(x, requires_grad=True)
    loss = (weights * x).sum()
    clsift.sort(x)
    loss.backward()
    assert torch.equal(weights.grad, x)


def test_out_in_inference_mode(x):
    with torch.inference_mode():
        own = x.clone()
        assert clsift.sort(own, out=own).tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("call", DUAL_CALLS.values(), ids=DUAL_CALLS)
def test_a_tangent_is_refused(x, call):
    with forward_ad.dual_level():
        dual = forward_ad.make_dual(x.clone(), torch.ones_like(x))
        with pytest.raises(ValueError, match="has a tangent"):
            call(x, dual)
        assert torch.equal(dual, x)
        call(x, dual.detach())


def test_transforms_that_cannot_see_the_kernels_are_refused(x):
    with pytest.raises(ValueError, match="x has a tangent"):
        torch.func.jvp(clsift.sort, (x,), (x,))
    with pytest.raises(ValueError, match="x requires a gradient"):
        clsift.sort(x.clone().requires_grad_())


@pytest.mark.skipif(not hasattr(torch.jit, "trace"), reason="this PyTorch cannot trace")
def test_a_trace_is_refused(x):
    with pytest.raises(ValueError, match="trace"):
        torch.jit.trace(lambda x: clsift.sort(x), x)
