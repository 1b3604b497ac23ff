"""Importing, threads, signals and forks."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import clsift
import numpy as np
import pytest
from clsift._contexts import contexts
from processes import run_python


def test_importing_loads_nothing_optional_and_no_driver():
    loaded = run_python("""
        import os, sys
        import numpy
        before, threads = set(sys.modules), len(os.listdir("/proc/self/task"))
        import clsift, clsift.compat.ndimage, clsift.compat.bottleneck
        assert len(os.listdir("/proc/self/task")) == threads
        maps = open("/proc/self/maps").read()
        assert not any(driver in maps for driver in ("libpocl", "libnvidia", "libintelocl"))
        new = {name.partition(".")[0] for name in set(sys.modules) - before}
        print(*sorted(new - sys.stdlib_module_names - {"numpy"}))
    """).stdout.strip()
    assert loaded == "clsift"


def test_calls_load_no_optional_package_and_no_peer():
    loaded = run_python("""
        import sys, clsift, numpy as np
        from clsift.compat import bottleneck, ndimage
        for x in ([1, 2.5], range(3), [np.ma.ones(2)]):
            clsift.median(x)
        ndimage.median_filter([1.0, 2.0, 3.0], 3)
        bottleneck.move_median([1.0, 2.0, 3.0], 2)
        print(*sys.modules)
    """).stdout.split()
    optional = {"astropy", "bottleneck", "dask", "pandas", "polars", "pyarrow", "scipy", "xarray"}
    assert not optional & set(loaded)


def test_the_module_needs_no_loader():
    assert not re.search(rb"\0OPENCL_\d\.\d\0", Path(clsift._core.__file__).read_bytes())


def test_a_short_script_starts_no_driver_and_small_calls_no_thread():
    printed = run_python(
        """
        import os, clsift, numpy as np
        threads = len(os.listdir("/proc/self/task"))
        print(clsift.median([1, 9, 2]), len(os.listdir("/proc/self/task")) - threads)
        clsift.configure(threads=3)
        x = np.random.default_rng(0).random(10**6)
        clsift.hampel(x, 101), clsift.sort(x, device="cpu"), clsift.median(x, device="builtin")
        print("libOpenCL" in open("/proc/self/maps").read())
        clsift.configure(threads=3)
        clsift.sliding_median(x, 101)
        print(len(os.listdir("/proc/self/task")) - threads)
        """,
        CLSIFT_DEVICE="",
    ).stdout
    assert printed.split() == ["2.0", "0", "False", "2"]


def test_a_device_has_one_context_under_all_its_names(device):
    names = [str(device.index), device.name]
    assert contexts().on_device(names[0]) is contexts().on_device(names[1])


def test_float64_goes_to_a_device_that_has_it_unless_one_was_named():
    if not any(device.name.startswith("pthread") for device in clsift.devices()):
        pytest.skip("it needs PoCL 3's two drivers for CPUs")
    printed = run_python("""
        import os
        os.environ.pop("OCL_ICD_FILENAMES", None)
        os.environ.update(OCL_ICD_VENDORS="pocl.icd", POCL_DEVICES="pthread basic")
        os.environ["CLSIFT_DEVICE"] = ""
        os.environ["CLSIFT_EMULATE"] = "only=pthread,gpu,no_float64"
        import clsift, numpy
        x = numpy.array([0.1, 0.3, 0.2])
        print(clsift.median(x), clsift.median(x))
        try:
            clsift.median(x, device="gpu")
        except Exception as refusal:
            print("needs float64" in str(refusal))
    """).stdout.strip()
    assert printed == "0.2 0.2\nTrue"


def test_threads_share_a_context(rng):
    signals = rng.random((16, 20_000), "f4")
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda x: clsift.sliding_median(x, 31), signals))
    np.testing.assert_array_equal(results, clsift.sliding_median(signals, 31))


def test_other_threads_run_during_a_call(rng):
    x = rng.random(1 << 23, "f4")
    out = np.full_like(x, -1)
    call = threading.Thread(target=clsift.sliding_median, args=(x, 2001), kwargs={"out": out})
    clsift.configure(max_memory=8 << 20)
    call.start()
    saw_it_half_done = False
    while call.is_alive():
        saw_it_half_done |= bool(out[0] >= 0 and out[-1] < 0)
    clsift.configure()
    assert saw_it_half_done


def test_ctrl_c_stops_a_call_and_leaves_the_context_usable():
    printed = run_python("""
        import os, signal, threading
        import numpy as np
        import clsift
        signal.signal(signal.SIGINT, signal.default_int_handler)
        x = np.broadcast_to(np.random.default_rng(0).random(1 << 20, "f4"), (256, 1 << 20))
        out = np.zeros(x.shape, "f4")

        def interrupt_once_begun():
            while out[0, 0] == 0:
                pass
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt_once_begun).start()
        try:
            clsift.sliding_median(x, 2001, out=out)
        except KeyboardInterrupt:
            print(out[-1, -1] == 0, clsift.median([1, 2, 9]))
    """).stdout.strip()
    assert printed == "True 2.0"


def test_a_forked_child_works_unless_it_needs_its_parents_driver():
    printed = run_python(
        """
        import functools, multiprocessing
        import clsift, numpy as np

        def in_child(function, *arguments):
            with multiprocessing.get_context("fork").Pool(1) as pool:
                try:
                    print(pool.apply(function, arguments))
                except clsift.Error as error:
                    print("fork" in str(error) and "spawn" in str(error))

        def total(x):
            return clsift.sliding_median(x, 101).sum()

        x = np.ones(10**6)
        total(x)
        on_opencl = functools.partial(clsift.median, device=0)
        in_child(total, x)
        in_child(on_opencl, [1, 2, 9])
        on_opencl([1, 2, 9])
        in_child(total, x)
        in_child(on_opencl, [1, 2, 9])
        in_child(clsift.devices)
        """,
        CLSIFT_DEVICE="",
    ).stdout
    assert printed.split() == ["1000000.0", "2.0", "1000000.0", "True", "True"]


# It is a race, so it is run several times.
@pytest.mark.parametrize("attempt", range(6))
def test_the_interpreter_exits_cleanly_while_a_daemon_thread_is_in_a_call(attempt):
    printed = run_python("""
        import threading
        import numpy as np
        import clsift
        began = threading.Event()

        def work():
            while True:
                clsift.sliding_median(np.zeros(1000, "f4"), 5)
                began.set()

        threading.Thread(target=work, daemon=True).start()
        began.wait()
        print("done")
    """).stdout.strip()
    assert printed == "done"
