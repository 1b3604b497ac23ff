"""The process's contexts, one a device, and the settings that they are made with."""

import logging
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from . import _core
from ._arguments import whole
from ._devices import DeviceName, checked_device
from ._errors import warn

Value = TypeVar("Value")

log = logging.getLogger("clsift")


class Recent(Generic[Value]):
    """Keeps the values that were used last. Unlike `lru_cache`, it can be given what makes one."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        value = make()
        with self._lock:
            value = self._values.setdefault(key, value)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value


class Settings(NamedTuple):
    device: str = ""
    max_memory: int = 0
    cache_dir: str | None = None
    tuning_file: str | None = None
    threads: int = 0


class Context:
    """The library's context, with its plans, and how much of its warnings has been passed on."""

    def __init__(self, settings: Settings, queue: int = 0) -> None:
        self.core = _core.open_context(
            settings.device,
            queue,
            settings.max_memory,
            settings.cache_dir,
            settings.tuning_file,
            threading.main_thread().ident or 0,
            settings.threads,
        )
        self.plans: Recent[_core.Plan] = Recent(64)
        self.warned = 0

    def pass_on_warnings(self) -> None:
        for message in self.core.warnings()[self.warned :]:
            self.warned += 1
            warn(message)


class Contexts:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.by_selector: dict[str, Context] = {}
        self._by_device: dict[int, Context] = {}
        # Each retains a caller's OpenCL context, so only a few are kept.
        self._borrowed: Recent[Context] = Recent(8)
        # Kept here, so that `configure` lets go of them.
        self.plans_of_shortcuts: WeakKeyDictionary[object, _core.Plan] = WeakKeyDictionary()
        self.opening = threading.Lock()

    def on_device(self, selector: str) -> Context:
        if (context := self.by_selector.get(selector)) is not None:
            return context
        with self.opening:
            if selector not in self.by_selector:
                name = selector or self.settings.device
                context = Context(self.settings._replace(device=name))
                if name.startswith("cuda:"):
                    _core.allow_cuda_plans(context.core)
                # These choose for each call, and asking for their device would start OpenCL.
                elif name.lower() not in ("", "cpu"):
                    context = self._by_device.setdefault(context.core.device().id, context)
                self.by_selector[selector] = context
            return self.by_selector[selector]

    def on_queue(self, key: Hashable, make_queue: Callable[[], Any]) -> Context:
        """Return the context that works in a PyOpenCL queue's OpenCL context."""

        def make() -> Context:
            queue = make_queue()
            return Context(self.settings._replace(device=""), queue.int_ptr)

        return self._borrowed.get(key, make)


current = Contexts(Settings())
# A child must not inherit the lock from a thread that it doesn't have.
os.register_at_fork(after_in_child=lambda: setattr(current, "opening", threading.Lock()))


def contexts() -> Contexts:
    return current


def configure(
    *,
    device: DeviceName = None,
    max_memory: int | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
    tuning_file: str | os.PathLike[str] | None = None,
    threads: int | None = None,
) -> None:
    """Set how this process uses its devices, and let go of all that clsift holds on them.

    Each call replaces all settings, so one without arguments restores the defaults.

    Parameters
    ----------
    device : Device, int or str, optional
        The device of calls that name none. By default ``CLSIFT_DEVICE``, else for each call
        the device that should finish first.
    max_memory : int, optional
        The most device memory, in bytes, for one call on host arrays. A larger job goes in pieces.
    cache_dir : path, optional
        The folder of compiled programs; ``""`` keeps none.
    tuning_file : path, optional
        What ``kernel-compare tune`` wrote; ``""`` reads none.
    threads : int, optional
        The most threads of the host for one call. By default ``CLSIFT_THREADS``, else one for each
        core that the process may use.

    Examples
    --------
    >>> clsift.configure(max_memory=256 << 20)
    >>> clsift.configure()
    """
    global current
    limits = ("max_memory", max_memory, "bytes"), ("threads", threads, "threads")
    for name, limit, unit in limits:
        if limit is not None and whole(name, limit) < 1:
            raise ValueError(f"{name} is {limit}; it must be a positive number of {unit}")
    cache, tuning = (None if path is None else os.fspath(path) for path in (cache_dir, tuning_file))
    name = checked_device("device", device)
    current = Contexts(Settings(name, int(max_memory or 0), cache, tuning, int(threads or 0)))
