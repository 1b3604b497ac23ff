"""The package's exception and its warning."""

import os
import sys
import warnings
from types import FrameType

_PACKAGE_FOLDER = os.path.dirname(__file__) + os.sep


class Error(RuntimeError):
    """A failure that is neither a wrong argument nor a lack of memory."""


class ClsiftWarning(UserWarning):
    """Something that stopped no work, but may make its result other than what you meant."""


def warn(message: str) -> None:
    """Warn, at the line that called the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE_FOLDER):
        frame = frame.f_back
        level += 1
    warnings.warn(message, ClsiftWarning, stacklevel=level)
