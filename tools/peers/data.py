"""The seeded inputs that clsift and its peers share, kept in files."""

import math
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pattern = Literal["random", "sorted", "constant", "two-valued", "smooth", "draws", "queries"]

_locks: dict[Path, threading.Lock] = {}


@dataclass(frozen=True)
class Data:
    """A table whose rows run along `axis`. Tables of one size may share their values."""

    shape: tuple[int, int]
    axis: int = 1
    pattern: Pattern = "random"
    dtype: str = "float32"
    nan_rate: float = 0
    # Over 1, its rows make so many images.
    images: int = 1

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_draws(self) -> bool:
        """Lottery draws, as uint32; all other data has `dtype`."""
        return self.pattern in ("draws", "queries")

    @property
    def full_shape(self) -> tuple[int, ...]:
        rows, columns = self.shape
        return self.shape if self.images == 1 else (self.images, rows // self.images, columns)

    def file(self, folder: Path) -> Path:
        """The file of the values, written if it is not there yet."""
        name = f"{self.pattern}-{self.size}-{self.dtype}-{self.nan_rate}"
        path = folder / f"{name}.{'npy' if self.is_draws else 'bin'}"
        with _locks.setdefault(path, threading.Lock()):
            if path.exists():
                return path
            if self.is_draws:
                np.save(path, self._draws())
            else:
                self._samples().tofile(path)
        return path

    def rows(self, folder: Path, most_values: int | None = None) -> Array:
        """The first rows, or the start of the first, each contiguous, as peers like them."""
        if self.is_draws:
            return np.asarray(np.load(self.file(folder)))
        table = np.memmap(self.file(folder), self.dtype, "r", shape=self.shape)
        rows = table if self.axis == 1 else table.T
        most_values = most_values or self.size
        return np.array(rows[: max(1, most_values // rows.shape[1]), :most_values], order="C")

    def _draws(self) -> Array:
        random = np.random.default_rng(int(self.pattern == "queries"))
        shuffled = random.random((self.shape[0], 49)).argsort() + 1
        return shuffled[:, : self.shape[1]].astype(np.uint32)

    def _samples(self) -> Array:
        random = np.random.default_rng(0)
        if np.dtype(self.dtype).kind == "u":
            return random.integers(np.iinfo(self.dtype).max, size=self.size).astype(self.dtype)
        values: Array = random.standard_normal(self.size, np.dtype(self.dtype))
        if self.nan_rate:
            values[random.random(self.size, np.float32) < self.nan_rate] = np.nan
        match self.pattern:
            case "sorted":
                values.sort()
            case "constant":
                values[:] = 1
            case "two-valued":
                values[:] = values > 0
            case "smooth":
                y, x = (2 * np.pi * np.arange(length) for length in self.shape)
                y = y[:, None]
                values[:] = (np.sin(x / 310) + np.sin(y / 230) + np.sin((x + y) / 570)).ravel()
        return values
