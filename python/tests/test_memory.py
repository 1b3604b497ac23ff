"""What is copied, what is written, and what a lack of memory does."""

import tracemalloc

import clsift
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from strategies import LAYOUTS


@pytest.mark.parametrize("layout", ["dense", "fortran", "reversed", "gaps", "read-only"])
def test_an_array_that_the_library_can_read_is_not_copied(rng, layout):
    x = LAYOUTS[layout](rng.random((256, 1024), "f4"))
    out = np.empty_like(x)
    clsift.sliding_median(x, 5, out=out)
    tracemalloc.start()
    try:
        assert clsift.sliding_median(x, 5, out=out) is out
        clsift.median(x)
        clsift.median(x, axis=None)
        clsift.sigma_clip(x.reshape(4, 64, 16, 64), axis=(1, 3), output=("mean", "std"))
        clsift.detect(x, 0.5)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < x.nbytes / 10
    assert_array_equal(out, clsift.sliding_median(x.copy(), 5))


def test_a_mapped_file_and_a_broadcast_are_read(tmp_path, rng):
    x = rng.random(100, "f4")
    np.save(tmp_path / "x.npy", x)
    expected = clsift.sliding_median(x, 5)
    result = clsift.sliding_median(np.load(tmp_path / "x.npy", mmap_mode="r"), 5)
    assert type(result) is np.ndarray
    assert_array_equal(result, expected)
    assert_array_equal(clsift.sliding_median(np.broadcast_to(x, (3, 100)), 5), [expected] * 3)


def test_a_result_lies_in_its_inputs_order(rng):
    assert clsift.sliding_median(np.asfortranarray(rng.random((5, 7))), 3).flags.f_contiguous


def test_out_may_be_a_column_beside_the_input():
    table = np.array([[3, 0, -1], [90, 0, -1], [5, 0, -1]], "f4")
    clsift.sliding_median(table[:, 0], 3, out=table[:, 1])
    assert_array_equal(table, [[3, 3, -1], [90, 5, -1], [5, 5, -1]])


def test_a_memory_limit_cuts_a_job_into_pieces(rng, caplog):
    x = rng.random(1 << 20, "f4")
    expected = clsift.sliding_median(x, 5)
    clsift.configure(max_memory=2 << 20)
    with caplog.at_level("DEBUG", "clsift"):
        assert_array_equal(clsift.sliding_median(x, 5), expected)
    *_, pieces, device_bytes = caplog.records[-1].args
    assert pieces > 1 and device_bytes <= 2 << 20
    with pytest.raises(ValueError, match="max_memory"):
        clsift.sort(x)


def test_a_row_that_no_device_holds_is_a_memory_error():
    with pytest.raises(MemoryError, match="one row"):
        clsift.median(np.broadcast_to(np.float32(1), 2**42))


def test_a_damaged_tuning_file_is_warned_of_once(tmp_path):
    (tmp_path / "tuning.txt").write_text("nonsense\n")
    clsift.configure(tuning_file=tmp_path / "tuning.txt")
    with pytest.warns(clsift.ClsiftWarning, match="tuning.txt"):
        clsift.median([1.0])
    assert clsift.median([2.0]) == 2
