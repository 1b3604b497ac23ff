"""A repeated call on a GPU's array launches its kept plan. A stand-in plays the GPU."""

import weakref
from unittest.mock import Mock

import clsift
import numpy as np
from clsift._api.cuda_shortcut import CudaShortcut
from clsift._places import Call


class Plan:
    pass


def test_a_shortcut_launches_its_plan_until_configure_lets_go_of_it():
    x, result, launches = np.ones(3), np.empty(3), []
    place = Mock()
    place.plan = lambda call: Plan()
    place.result = lambda out, shape, dtype: result
    place.readable = lambda name, x: x
    place.launch = lambda plan, *arrays: launches.append((weakref.ref(plan), *arrays))
    shortcut = CudaShortcut(place, Call(None, {"input": x}, {"indices": result}))

    assert shortcut.run(x, None) is result
    ((plan, inputs, outputs),) = launches
    assert isinstance(plan(), Plan) and inputs["input"] is x and outputs["indices"] is result
    clsift.configure()
    assert plan() is None
    assert shortcut.run(x, None) is None and len(launches) == 1
