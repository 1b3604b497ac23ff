"""Dense copies of PyOpenCL's arrays with any strides, which PyOpenCL itself cannot make."""

from functools import lru_cache
from typing import Any

import numpy as np
import pyopencl as cl

from .._arrays import INT64, Array

# A work-item copies one element. `axes` holds a length and a stride in bytes for each, last first.
_SOURCE = """
kernel void gather(global const uchar* source, long start, global const long* axes, long dims,
                   long element_bytes, global uchar* dense) {
  const long element = get_global_id(0);
  long rest = element;
  for (long axis = 0; axis < dims; ++axis) {
    start += rest % axes[2 * axis] * axes[2 * axis + 1];
    rest /= axes[2 * axis];
  }
  for (long i = 0; i < element_bytes; ++i) dense[element * element_bytes + i] = source[start + i];
}
"""


# Each retains a caller's context, so only a few are kept.
@lru_cache(maxsize=8)
def _program(context: Any) -> Any:
    return cl.Program(context, _SOURCE).build()


def enqueue_gather(queue: Any, x: Array, dense: Array) -> Any:
    """Copy the elements of `x`, in C order, to a new array. Return the event."""
    axes = np.array([x.shape[::-1], x.strides[::-1]], INT64).T.copy()
    flags = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR
    # A kernel holds its arguments, so threads cannot share one.
    kernel = cl.Kernel(_program(queue.context), "gather")
    axes_buffer = cl.Buffer(queue.context, flags, hostbuf=axes)
    start, dims, element_bytes = np.array([x.offset, x.ndim, x.dtype.itemsize], INT64)
    kernel.set_args(x.base_data, start, axes_buffer, dims, element_bytes, dense.base_data)
    return cl.enqueue_nd_range_kernel(queue, kernel, (x.size,), None, wait_for=x.events)
