import tracemalloc

import numpy as np
import pytest
from clsift.compat import ndimage as ours
from compat_cases import arrays, assert_same, parameters
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import PADDINGS, sliding
from strategies import packed_field

theirs = pytest.importorskip("scipy.ndimage")

EDGES = [*PADDINGS, "constant"]
MODES = [*EDGES, "grid-mirror", "grid-wrap", "grid-constant"]
SIGNAL = np.array([5, 1, 4, 2, 3], "u1")
IMAGE = np.arange(12.0).reshape(3, 4)


def assert_agree(name, x, *args, **kwargs):
    expected = getattr(theirs, name)(x.astype(x.dtype.name), *args, **kwargs)
    assert_same(getattr(ours, name)(x, *args, **kwargs), expected)


def draw_window(data, x):
    """SciPy departs from its own modes where a window is longer than the signal."""
    axis = data.draw(st.integers(0, x.ndim - 1))
    size = data.draw(st.integers(1, x.shape[axis]))
    return axis, size, data.draw(st.integers(-(size // 2), (size - 1) // 2))


def draw_edge(data, x):
    cvals = [0, 1, 0.1, -0.9] + ([] if x.dtype.kind == "b" else [2.7, 100])
    cvals += [-2.7] if x.dtype.kind in "if" else []
    cvals += [np.inf, -np.inf] if x.dtype.kind == "f" else []
    mode = st.just("constant") | st.sampled_from(MODES)
    return {"mode": data.draw(mode), "cval": data.draw(st.sampled_from(cvals))}


@pytest.mark.parametrize("name", ours.__all__)
def test_the_signature_is_scipys(name):
    assert parameters(getattr(ours, name)) == parameters(getattr(theirs, name))


@pytest.mark.parametrize("name", ["median_filter", "rank_filter", "percentile_filter"])
@settings(max_examples=300)
@given(x=arrays(), data=st.data())
def test_a_rank_equals_scipys(name, x, data):
    axis, size, origin = draw_window(data, x)
    shape = [size if other == axis else 1 for other in range(x.ndim)]
    origins = [origin if other == axis else 0 for other in range(x.ndim)]
    spellings = [
        {"size": size, "origin": origin, "axes": axis},
        {"size": [size], "origin": [origin], "axes": [axis - x.ndim]},
        {"size": shape, "origin": origins},
        {"footprint": np.ones(shape), "origin": origins},
    ]
    options = data.draw(st.sampled_from(spellings)) | draw_edge(data, x)
    if name == "rank_filter":
        options["rank"] = data.draw(st.integers(-size, size - 1))
    if name == "percentile_filter":
        options["percentile"] = data.draw(st.integers(-100, 100) | st.floats(-100, 100))
    if x.ndim > 1:  # For a single signal, SciPy's C code ignores the output's type.
        options["output"] = data.draw(st.sampled_from([None, "f4", np.float64]))
    assert_agree(name, x, **options)


@settings(max_examples=300)
@given(x=arrays().filter(lambda x: x.ndim > 1), data=st.data())
def test_a_rank_of_a_rectangle_equals_scipys(x, data):
    axes = sorted(data.draw(st.permutations(range(x.ndim)))[:2])
    size = [data.draw(st.integers(1, x.shape[axis])) for axis in axes]
    count = size[0] * size[1]
    rank = data.draw(st.sampled_from([0, -1]) | st.integers(-count, count - 1))
    options = draw_edge(data, x) | {
        "origin": [data.draw(st.integers(-(side // 2), (side - 1) // 2)) for side in size],
        "output": data.draw(st.sampled_from([None, "f4", np.float64])),
    }
    assert_agree("rank_filter", x, rank, size, axes=axes, **options)


@settings(max_examples=300)
@given(x=arrays().filter(lambda x: x.ndim > 1), seed=st.integers(0, 2**32), data=st.data())
def test_a_rank_of_any_footprint_equals_scipys(x, seed, data):
    rng = np.random.default_rng(seed)
    axes = sorted(data.draw(st.permutations(range(x.ndim)))[: data.draw(st.integers(1, 3))])
    shape = [data.draw(st.integers(1, x.shape[axis])) for axis in axes]
    footprint = rng.random(shape) < data.draw(st.sampled_from([0.1, 0.6, 1]))
    footprint.flat[rng.integers(footprint.size)] = True
    count = int(footprint.sum())
    rank = data.draw(st.sampled_from([0, -1]) | st.integers(-count, count - 1))
    options = draw_edge(data, x) | {
        "origin": [data.draw(st.integers(-(side // 2), (side - 1) // 2)) for side in shape],
        "output": data.draw(st.sampled_from([None, "f4", np.float64])),
    }
    assert_agree("rank_filter", x, rank, footprint=footprint, axes=axes, **options)


def test_a_single_signal_has_the_holes_of_its_footprint():
    footprint = [1, 0, 1, 0, 1]
    expected = theirs.median_filter(SIGNAL[None], footprint=[footprint])[0]
    assert_same(ours.median_filter(SIGNAL, footprint=footprint), expected)


@pytest.mark.parametrize("name", ["minimum_filter1d", "maximum_filter1d"])
@settings(max_examples=300)
@given(x=arrays(), output=st.sampled_from([None, "f4", np.float64]), data=st.data())
def test_an_extreme_equals_scipys(name, x, output, data):
    axis, size, origin = draw_window(data, x)
    assert_agree(name, x, size, axis - x.ndim, output, origin=origin, **draw_edge(data, x))


@given(
    x=arrays(["f4", "f8"], specials=[np.nan]),
    size=st.integers(1, 60),
    mode=st.sampled_from(EDGES),
    data=st.data(),
)
def test_a_nan_spoils_just_its_windows_and_modes_repeat_without_end(x, size, mode, data):
    rank, before = (data.draw(st.integers(0, size - 1)) for _ in range(2))
    options = {"axis": -1, "before": before, "edge": mode, "nan": "propagate"}
    expected = sliding(lambda values: np.sort(values)[rank], x, size, **options).astype(x.dtype)
    result = ours.rank_filter(x, rank, size, mode=mode, origin=before - size // 2, axes=-1)
    assert_same(result, expected)


def test_nan_as_cval():
    result = ours.maximum_filter1d(SIGNAL, 3, output="f4", mode="constant", cval=np.nan)
    assert_same(result, np.array([np.nan, 5, 4, 4, np.nan], "f4"))


@pytest.mark.parametrize(
    ("name", "x", "options"),
    [
        ("median_filter", np.array(3), {"size": 3}),
        ("median_filter", np.ones((0, 4)), {"size": (1, 3)}),
        ("median_filter", IMAGE, {"size": 3, "axes": ()}),
        ("median_filter", SIGNAL.astype("f2"), {"size": 3, "mode": "constant", "cval": 2.1}),
        ("median_filter", SIGNAL, {"size": 3, "mode": "constant", "cval": -1}),
        ("rank_filter", IMAGE, {"rank": 0, "size": (1, 3), "mode": ["nearest", "wrap"]}),
        ("rank_filter", IMAGE, {"rank": 0, "size": (2, 3), "mode": ["nearest", "wrap"]}),
        ("median_filter", IMAGE, {"size": 3, "axes": (1, 0)}),
        ("median_filter", IMAGE, {"footprint": [[1, 1, 0], [0, 1, 1]], "axes": (1, 0)}),
        (
            "median_filter",
            IMAGE[None],
            {"footprint": np.tri(2, 3), "origin": (1, 0), "axes": (2, 1)},
        ),
        ("median_filter", IMAGE[..., None], {"size": 3, "origin": (0, 1), "axes": (1, 0)}),
        ("rank_filter", IMAGE, {"rank": -1, "size": 3, "mode": ["wrap"], "axes": [0]}),
        ("maximum_filter1d", SIGNAL, {"size": 3, "mode": "constant", "cval": -np.inf}),
        ("maximum_filter1d", IMAGE.astype("f4"), {"size": 3, "mode": "constant", "cval": 1e300}),
        ("maximum_filter1d", IMAGE - 5.5, {"size": 2, "output": np.int8}),
        ("maximum_filter1d", IMAGE / 8, {"size": 2, "output": bool}),
        ("maximum_filter1d", IMAGE, {"size": 2, "output": np.dtype(">f8")}),
    ],
)
def test_a_corner_equals_scipys(name, x, options):
    assert_agree(name, x, **options)


@pytest.mark.parametrize("dtype", ["f4", "f8", ">f8", "i2"])
@pytest.mark.parametrize("layout", [np.copy, np.asfortranarray, np.flip, packed_field])
@pytest.mark.parametrize("source", ["apart", "itself", "flipped"])
def test_an_array_as_output(dtype, layout, source, rng):
    output = layout(rng.integers(0, 99, (5, 40)).astype(dtype))
    x = {"apart": output.astype("f8"), "itself": output, "flipped": output[::-1]}[source]
    expected = theirs.median_filter(x.astype("f8"), (1, 4))
    assert ours.median_filter(x, (1, 4), output=output) is output
    np.testing.assert_array_equal(output, expected)


def test_a_single_signal_gets_the_outputs_type():
    result = ours.median_filter(SIGNAL.astype("f4"), 3, output="f8")
    assert_same(result, np.array([5.0, 4.0, 2.0, 3.0, 3.0]))


@pytest.mark.parametrize("dtype", ["f4", "u2"])
def test_the_arrays_are_not_copied(dtype):
    x, output = np.zeros((2, 2**18), dtype)
    ours.median_filter(x[:9], 5)
    tracemalloc.start()
    try:
        ours.median_filter(x, 5, output=output, mode="constant", cval=0.1)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < x.nbytes / 8


def test_a_footprint_overrides_the_size_with_a_warning():
    with pytest.warns(UserWarning, match="ignoring size") as caught:
        result = ours.median_filter(SIGNAL, 5, [1, 1, 1])
    assert caught[0].filename == __file__
    assert_same(result, theirs.median_filter(SIGNAL, 3))


@pytest.mark.parametrize(
    ("name", "options", "error"),
    [
        ("median_filter", {"size": None}, RuntimeError),
        ("median_filter", {"size": 0}, RuntimeError),
        ("median_filter", {"size": -1}, ValueError),
        ("median_filter", {"size": 3.0}, TypeError),
        ("median_filter", {"size": (3, 1)}, RuntimeError),
        ("median_filter", {"size": None, "footprint": [[1]]}, RuntimeError),
        ("median_filter", {"size": None, "footprint": [0, 0]}, RuntimeError),
        ("median_filter", {"input": [1j]}, TypeError),
        ("median_filter", {"origin": 2}, ValueError),
        ("median_filter", {"origin": 1.0}, TypeError),
        ("median_filter", {"mode": "shrink"}, RuntimeError),
        ("median_filter", {"mode": ["wrap"]}, RuntimeError),
        ("median_filter", {"axes": [1]}, ValueError),
        ("median_filter", {"axes": [0, -1]}, ValueError),
        ("median_filter", {"axes": 0.5}, TypeError),
        ("median_filter", {"output": np.empty(4)}, RuntimeError),
        ("median_filter", {"output": "bool"}, RuntimeError),
        ("rank_filter", {"rank": 3}, RuntimeError),
        ("rank_filter", {"rank": -4}, RuntimeError),
        ("rank_filter", {"rank": 1.0}, TypeError),
        ("percentile_filter", {"percentile": 101}, RuntimeError),
        ("percentile_filter", {"percentile": -101}, RuntimeError),
        ("percentile_filter", {"percentile": np.nan}, ValueError),
        ("minimum_filter1d", {"size": 0}, RuntimeError),
        ("minimum_filter1d", {"size": 3.0}, TypeError),
        ("minimum_filter1d", {"size": 2, "origin": 1}, ValueError),
        ("minimum_filter1d", {"axis": 1}, np.exceptions.AxisError),
        ("minimum_filter1d", {"cval": None}, TypeError),
        ("minimum_filter1d", {"cval": "1"}, TypeError),
        ("minimum_filter1d", {"output": np.broadcast_to(0.0, 5)}, ValueError),
    ],
)
def test_a_bad_argument_raises_what_scipy_raises(name, options, error):
    for module in (theirs, ours):
        with pytest.raises(error) as caught:
            getattr(module, name)(**{"input": SIGNAL, "size": 3} | options)
        assert caught.type is error  # A refusal is a RuntimeError too.


@pytest.mark.parametrize(
    ("x", "options", "cause"),
    [
        (IMAGE[None, None], {"size": 3}, "four axes"),
        (IMAGE[None], {"size": 32}, "over clsift's limit"),
        (IMAGE, {"size": 256}, "over clsift's limit"),
        (IMAGE, {"size": (3, 1), "axes": (1, 0)}, "axes that don't ascend"),
        (IMAGE, {"size": 3, "origin": (0, 1), "axes": (1, 0)}, "axes that don't ascend"),
        (SIGNAL, {"size": 2**20 + 1}, "over clsift's limit"),
        (SIGNAL, {"size": 10**15}, "over clsift's limit"),
        ([1, 2**53 + 1, 3], {"size": 3}, r"past 2\^53"),
        ([1, 2, 3], {"size": 3, "mode": "constant", "cval": 2**53 + 1}, r"past 2\^53"),
        (SIGNAL.astype(object), {"size": 3}, "type that clsift lacks"),
        (SIGNAL, {"size": 3, "output": complex}, "type that clsift lacks"),
        (SIGNAL[None], {"size": (1, 3), "mode": "constant", "cval": -1}, "input's type cannot"),
        (SIGNAL, {"size": 3, "mode": "constant", "cval": np.nan}, "input's type cannot"),
        (SIGNAL, {"size": 2, "mode": "constant", "cval": 256}, "output's type cannot"),
        ([1, 300, 300], {"size": 3, "output": "u1"}, "output's type cannot"),
        ([1, np.nan, 3], {"size": 3, "output": "i8"}, "output's type cannot"),
    ],
)
def test_what_would_not_be_exact_is_refused(x, options, cause):
    with pytest.raises(NotImplementedError, match=cause):
        ours.median_filter(x, **options)


def test_a_refusal_leaves_the_output_untouched():
    x = SIGNAL.copy()
    with pytest.raises(NotImplementedError):
        ours.minimum_filter1d(x, 3, output=x, mode="constant", cval=-1)
    assert_same(x, SIGNAL)
