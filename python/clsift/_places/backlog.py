"""Keeps alive what the commands on PyOpenCL's queues use, until they have ended.

OpenCL itself keeps a released buffer for its commands. But a memory pool hands a dropped array's
buffer out again at once, and the event of an upload blocks, with the GIL held, when it is dropped.
"""

import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyopencl as cl

from .._arrays import Array

# A call waits until the work lined up on its queue keeps at most this part of the device's memory.
_MOST_SHARE = 1 / 4
_SECONDS_BETWEEN_LOOKS = 0.01


class _Work(NamedTuple):
    done: Any
    # By their ids.
    buffers: dict[int, Any]
    earlier_events: list[Any]
    # Without the buffers that the work before it has too.
    size: int


@dataclass
class _Backlog:
    works: deque[_Work] = field(default_factory=deque)
    size: int = 0


_by_queue: dict[int, _Backlog] = {}
_lock = threading.RLock()
_is_watched = False


def keep_until(done: Any, queue: Any, arrays: Sequence[Array]) -> None:
    """Keep the arrays' buffers, and the events that they have now, until `done` has ended."""
    queue.flush()
    buffers = {id(x.base_data): x.base_data for x in arrays if x.size > 0}
    events = [event for x in arrays for event in x.events]
    with _lock:
        backlog = _by_queue.setdefault(queue.int_ptr, _Backlog())
        known = backlog.works[-1].buffers if backlog.works else {}
        size = sum(buffer.size for key, buffer in buffers.items() if key not in known)
        backlog.works.append(_Work(done, buffers, events, size))
        backlog.size += size
        _watch()


def wait_for_room(queue: Any) -> None:
    """Without this, a loop that outruns the device would keep the arrays of all its rounds."""
    while True:
        with _lock:
            release_ended()
            backlog = _by_queue.get(queue.int_ptr)
            if backlog is None:
                return
            if backlog.size - backlog.works[0].size <= _MOST_SHARE * queue.device.global_mem_size:
                return
            oldest = backlog.works[0].done
        with suppress(cl.Error):  # Reading its result raises that.
            oldest.wait()


def release_ended() -> None:
    with _lock:
        for queue, backlog in list(_by_queue.items()):
            while backlog.works and _has_ended(backlog.works[0].done):
                backlog.size -= backlog.works.popleft().size
            if not backlog.works:
                del _by_queue[queue]


def _has_ended(event: Any) -> bool:
    """The status of a failure is below that of success."""
    return bool(event.command_execution_status <= cl.command_execution_status.COMPLETE)


def _watch() -> None:
    """The thread polls, since one that returns from a driver's wait at exit aborts the process."""
    global _is_watched
    if _is_watched:
        return
    with suppress(RuntimeError):  # No thread can start while Python exits.
        threading.Thread(target=_release_until_idle, name="clsift-release", daemon=True).start()
        _is_watched = True


def _release_until_idle() -> None:
    global _is_watched
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        with _lock:
            release_ended()
            if not _by_queue:
                _is_watched = False
                return
