"""A sample's own rank in its window, against pandas."""

import clsift
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

pd = pytest.importorskip("pandas")

ties = st.sampled_from(["average", "min", "max"])


@st.composite
def frames(draw):
    """With many ties, in values and in times."""
    rng, length = np.random.default_rng(draw(st.integers(0, 1000))), draw(st.integers(2, 120))
    values = rng.integers(-5, 6, (length, 2)).astype("f8")
    values[rng.random(values.shape) < draw(st.sampled_from([0, 0.2]))] = np.nan
    return pd.DataFrame(values, pd.to_datetime(np.cumsum(rng.integers(1, 4, length)), unit="s"))


@given(frame=frames(), window=st.integers(1, 150), ties=ties, data=st.data())
def test_a_trailing_window_equals_pandas(device, frame, window, ties, data):
    least = data.draw(st.just(1) | st.integers(1, window))
    options = {"trailing": True, "nan": "omit", "min_count": least, "device": device}
    result = clsift.sliding_rank(frame, window, ties, **options)
    pd.testing.assert_frame_equal(result, frame.rolling(window, least).rank(ties), check_exact=True)


@given(frames(), st.integers(4, 90), ties, st.sampled_from(["right", "both"]))
def test_a_window_in_time_equals_pandas(device, frame, seconds, ties, closed):
    span, options = f"{seconds}s", {"trailing": True, "nan": "omit", "device": device}
    result = clsift.sliding_rank(frame, span, ties, closed=closed, **options)
    expected = frame.rolling(span, closed=closed).rank(ties)
    pd.testing.assert_frame_equal(result, expected, check_exact=True)


def test_a_centred_window_ranks_its_middle_sample():
    x = [5, 1, 9, 9, 2]
    assert clsift.sliding_rank(x, 3, edge="valid").tolist() == [1, 2.5, 2.5]
    assert clsift.sliding_rank(x, 3, "max").tolist() == [3, 1, 3, 3, 2]


def test_a_rectangle_is_refused():
    with pytest.raises((ValueError, clsift.Error), match="rank"):
        clsift.sliding_rank(np.ones((5, 5)), (3, 3))
