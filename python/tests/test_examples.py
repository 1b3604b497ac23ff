"""The examples in the docstrings and in the manual."""

import doctest
import importlib
import inspect
from pathlib import Path

import clsift
import pytest

ROOT = Path(__file__).parents[2]
MODULES = [
    clsift,
    *map(importlib.import_module, ["clsift.compat.ndimage", "clsift.compat.bottleneck"]),
]
FUNCTIONS = [
    getattr(module, name)
    for module in MODULES
    for name in module.__all__
    if inspect.isfunction(getattr(module, name))
]


@pytest.mark.parametrize("documented", [clsift, *FUNCTIONS], ids=lambda each: each.__name__)
def test_docstring(documented):
    text = inspect.getdoc(documented)
    test = doctest.DocTestParser().get_doctest(text, {"clsift": clsift}, documented.__name__, "", 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > 0 and failed == 0
