"""The few calls of CUDA's driver that make memory for sharing. Building needs no CUDA this way."""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p
from functools import cache

from .._errors import Error

_OUT_OF_MEMORY = 2
_PINNED = 1
_POSIX_DESCRIPTOR = 1
_ON_DEVICE = 1
_READ_WRITE = 3
_NO_FLAGS = c_uint64(0)


class _AllocationProperties(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("handle_types", c_int),
        ("location_type", c_int),
        ("location", c_int),
        ("unused", c_void_p * 2),
    )


class _Access(ctypes.Structure):
    _fields_ = (("location_type", c_int), ("location", c_int), ("flags", c_int))


@cache
def _driver() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise Error(f"CUDA's driver did not load: {error}") from None


def _call(name: str, *arguments: object) -> None:
    code = getattr(_driver(), name)(*arguments)
    if code == _OUT_OF_MEMORY:
        raise MemoryError("the GPU has not enough memory for clsift's copies of the arrays")
    if code != 0:
        raise Error(f"{name} failed (CUDA error {code})")


class CudaDevice:
    def __init__(self, ordinal: int) -> None:
        self.ordinal = ordinal
        self._handle = c_int()
        _call("cuInit", 0)
        _call("cuDeviceGet", byref(self._handle), ordinal)
        self._properties = _AllocationProperties(_PINNED, _POSIX_DESCRIPTOR, _ON_DEVICE, ordinal)

    def uuid(self) -> bytes:
        uuid = ctypes.create_string_buffer(16)
        _call("cuDeviceGetUuid_v2", uuid, self._handle)
        return uuid.raw

    def granularity(self) -> int:
        size = c_size_t()
        _call("cuMemGetAllocationGranularity", byref(size), byref(self._properties), 0)
        return size.value

    @contextmanager
    def shareable(self, size: int) -> Iterator[tuple[int, int]]:
        """Give the address and a file descriptor of new memory. The caller owns the descriptor."""
        length, start = c_size_t(size), c_size_t(0)
        memory, address, descriptor = c_uint64(), c_uint64(), c_int()
        with ExitStack() as undo:
            _call("cuMemCreate", byref(memory), length, byref(self._properties), _NO_FLAGS)
            undo.callback(_driver().cuMemRelease, memory)
            _call("cuMemAddressReserve", byref(address), length, start, c_uint64(0), _NO_FLAGS)
            undo.callback(_driver().cuMemAddressFree, address, length)
            _call("cuMemMap", address, length, start, memory, _NO_FLAGS)
            undo.callback(_driver().cuMemUnmap, address, length)
            access = _Access(_ON_DEVICE, self.ordinal, _READ_WRITE)
            _call("cuMemSetAccess", address, length, byref(access), c_size_t(1))
            _call(
                "cuMemExportToShareableHandle",
                byref(descriptor),
                memory,
                _POSIX_DESCRIPTOR,
                _NO_FLAGS,
            )
            yield address.value, descriptor.value
