"""A wrong argument gets an error that names it."""

import inspect
import pickle
import pydoc

import clsift
import numpy as np
import pytest
from clsift import detect, match, median, outliers, sliding_median, sort_by_key
from every_function import SLIDING, SORTS, STATISTICS, assert_same
from strategies import misaligned, read_only

x = np.arange(12, dtype="f4").reshape(3, 4)

WRONG_VALUES = {
    "window is 0": lambda: sliding_median(x, 0),
    "window is 1048577": lambda: sliding_median(x, 2**20 + 1),
    "64 bits": lambda: sliding_median(x, 2**70),
    "before is 3": lambda: sliding_median(x, 3, before=3),
    "before and trailing": lambda: sliding_median(x, 3, before=1, trailing=True),
    "edge is 'mirrored'.*'mirror'": lambda: sliding_median(x, 3, edge="mirrored"),
    "valid": lambda: sliding_median(x, 5, edge="valid"),
    "fill is 2": lambda: sliding_median(x, 3, fill=2),
    "nan is 'skip'": lambda: sliding_median(x, 3, nan="skip"),
    "min_count is 4": lambda: sliding_median(x, 3, min_count=4),
    "axis 2": lambda: sliding_median(x, 3, axis=2),
    "single value": lambda: sliding_median(1.0, 3),
    "9": lambda: sliding_median(np.ones((1,) * 9), 1),
    "9 dimensions": lambda: median(np.full((1,) * 9, 2**53 + 1)),
    "variant.*fast": lambda: sliding_median(x, 3, variant="fast"),
    "device.*abacus": lambda: sliding_median(x, 3, device="abacus"),
    "q is 50": lambda: clsift.sliding_quantile(x, 3, 50),
    "q is nan": lambda: clsift.quantile(x, np.nan),
    "q is empty": lambda: clsift.quantile(x, []),
    r"q\[1\] is 2": lambda: clsift.quantile(x, [0, 2]),
    "method is 'inverted_cdf'": lambda: clsift.quantile(x, 0.5, "inverted_cdf"),
    "ties is 'dense'.*'average'": lambda: clsift.sliding_rank(x, 3, "dense"),
    "biweight is 0": lambda: outliers(x, 3, 5, biweight=0),
    "steps is 3.*only with biweight": lambda: outliers(x, 3, 5, steps=3),
    "ranks and biweight is given": lambda: outliers(x, 3, 5, 0.1, biweight=5),
    "which needs the median": lambda: outliers(x, 3, 5, biweight=5, noise="window"),
    "trim is 0.5": lambda: clsift.trimmed_mean(x, 0.5),
    "rank": lambda: clsift.sliding_rank_mean(x, 3, 1, 3),
    "out has the shape": lambda: sliding_median(x, 3, out=np.empty(12, "f4")),
    "read-only": lambda: sliding_median(x, 3, out=read_only(x)),
    "not aligned": lambda: sliding_median(x, 3, out=misaligned(x)),
    "overlap": lambda: sliding_median(x, 3, out=x),
    "no threshold": lambda: detect(x),
    "above is NaN": lambda: detect(x, np.nan),
    "NaN": lambda: detect(x, [1, np.nan, 2]),
    "below has the shape": lambda: detect(x, below=[1, 2]),
    "masked": lambda: detect(x, np.ma.masked_equal([1, 2, 3], 2)),
    "skip goes only": lambda: detect(x, 1, output="count", skip=[True] * 3),
    "sigma is -1": lambda: outliers(x, 3, -1),
    "side is 'up'": lambda: outliers(x, 3, 5, side="up"),
    "choose one": lambda: outliers(x, 3, 5, 0.1, quantile=0.5),
    "needs the median": lambda: outliers(x, 3, 5, 0.2, noise="window"),
    "could only hide hits": lambda: outliers(x, 3, 5, nan="propagate"),
    "noise is 'local'": lambda: outliers(x, 3, 5, noise="local"),
    "output is 'any'": lambda: outliers(x, 3, 5, output="any"),
    "only with the output 'events'": lambda: outliers(x, 3, 5, merge_gap=2),
    "merge_gap is -1.*0 or more": lambda: outliers(x, 3, 5, output="events", merge_gap=-1),
    "method is 'lower'": lambda: outliers(x, 3, 5, 0.2, method="lower"),
    "rows holds -1": lambda: match([[-1, 2]], [1]),
    "rows holds 4294967296": lambda: match([[2**32, 2]], [1]),
    "queries holds 1.5": lambda: match([[1, 2]], [1.5]),
    "queries holds nan": lambda: match([[1, 2]], [np.nan]),
    "at_least is 0": lambda: match([[1, 2]], [1], 0),
    "output is 'hits'": lambda: match([[1, 2]], [1], output="hits"),
    "range is 0:2": lambda: match([[1, 2]], [1], range=(0, 2)),
    "values has the shape": lambda: sort_by_key(x, x.T),
    "max_memory is 0": lambda: clsift.configure(max_memory=0),
}
WRONG_TYPES = {
    "window is 3.0": lambda: sliding_median(x, 3.0),
    "window is True": lambda: sliding_median(x, True),
    "axis is None": lambda: sliding_median(x, 3, axis=None),
    "axis is \\(0, 1\\)": lambda: clsift.sort(x, axis=(0, 1)),
    "axis is 0.5": lambda: median(x, axis=(0.5, 1)),
    "keepdims is 'yes'": lambda: median(x, keepdims="yes"),
    "rounds is 2.5": lambda: clsift.sigma_clip(x, rounds=2.5),
    "sliding_rank.. got .* 'residual'": lambda: clsift.sliding_rank(x, 3, residual=True),
    "trailing is 'no'": lambda: sliding_median(x, 3, trailing="no"),
    "trim is '10%'": lambda: clsift.trimmed_mean(x, "10%"),
    "dim is 'time'": lambda: median(x, dim="time"),
    "device is 0.5": lambda: median(x, device=0.5),
    "complex": lambda: median(x * 1j),
    "object": lambda: median([1, None]),
    "<U1": lambda: median(["a"]),
    "datetime64": lambda: clsift.sort(np.array(["2020-01-01"], "M8[D]")),
    "above has the type": lambda: detect(x, "5"),
    "out has the type float64": lambda: sliding_median(x, 3, out=np.empty((3, 4))),
    "out has the type >f4": lambda: sliding_median(x, 3, out=np.empty((3, 4), ">f4")),
    "out must be": lambda: median(x, out=[0, 0, 0]),
    "out doesn't go": lambda: detect(x, 1, output="hits", out=np.empty((12, 2), "i8")),
    "sliding_median.. got an unexpected .* 'mode'": lambda: sliding_median(x, 3, mode="wrap"),
    "outliers.. got an unexpected keyword argument 'ratio'": lambda: outliers(x, 3, 5, ratio=True),
    "hampel.. got an unexpected keyword argument 'edge'": lambda: clsift.hampel(x, 3, edge="wrap"),
    "median.. got an unexpected keyword argument 'options'": lambda: median(x, options={}),
    "range is 5": lambda: match([[1, 2]], [1], range=5),
}


@pytest.mark.parametrize("message", WRONG_VALUES)
def test_wrong_values(message):
    with pytest.raises(ValueError, match=message):
        WRONG_VALUES[message]()
    np.testing.assert_array_equal(x.ravel(), np.arange(12))


@pytest.mark.parametrize("message", WRONG_TYPES)
def test_wrong_types(message):
    with pytest.raises(TypeError, match=message):
        WRONG_TYPES[message]()


def test_a_job_that_a_variant_cannot_do_is_the_packages_error_and_pickles():
    with pytest.raises(clsift.Error, match="network.*5000") as caught:
        sliding_median(x, 5000, variant="network")
    assert type(pickle.loads(pickle.dumps(caught.value))) is clsift.Error


@pytest.mark.parametrize(
    "name", [*SLIDING, *STATISTICS, *SORTS, "sigma_clip", "detect", "outliers", "hampel"]
)
def test_a_signature_shows_each_option_with_its_true_default(rng, name):
    function = getattr(clsift, name)
    assert pickle.loads(pickle.dumps(function)) is function
    assert "variant: str = 'auto'" in pydoc.render_doc(function)
    parameters = inspect.signature(function).parameters.values()
    assert not any(each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL) for each in parameters)
    x = rng.normal(size=(2, 20))
    given = dict(x=x, window=5, q=0.3, trim=0.2, first=1, last=2, sigma=1, above=1)
    needed = {each.name: given[each.name] for each in parameters if each.name in given}
    if name == "outliers":
        needed["output"] = "cleaned"
    defaults = {each.name: each.default for each in parameters}
    assert_same(function(**defaults | needed), function(**needed))


def test_numpys_scalars_are_taken_as_numbers():
    result = clsift.sliding_quantile(
        x, np.uint8(2), np.float32(1), axis=np.int64(0), trailing=np.True_
    )
    np.testing.assert_array_equal(result, x)
