"""Combines a made-up stack of frames of the sky, subtracts the background, and draws the result.

Needs clsift and Matplotlib.
"""

import argparse
from pathlib import Path

import clsift
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

FRAMES, HEIGHT, WIDTH, BOX = 25, 256, 256, 16
NOISE = 10


def made_up_stars(random: np.random.Generator, count: int = 70) -> NDArray[np.float64]:
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    stars = np.zeros((HEIGHT, WIDTH))
    for row, column, brightness in random.random((count, 3)):
        squared_distance = (y - row * HEIGHT) ** 2 + (x - column * WIDTH) ** 2
        stars += 15 * 30 ** (brightness**2) * np.exp(-squared_distance / 3)
    return stars


def made_up_stack(random: np.random.Generator, stars: NDArray[np.float64]) -> NDArray[np.float32]:
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    sky = 1000 + 15 * x / WIDTH + 8 * y / HEIGHT
    stack = stars + sky + random.normal(0, NOISE, (FRAMES, HEIGHT, WIDTH))
    is_cosmic_ray = random.random(stack.shape) < 0.001
    stack[is_cosmic_ray] += random.uniform(300, 3000, np.count_nonzero(is_cosmic_ray))
    stack[0] += 1500 * np.exp(-((y - 60 - 0.45 * x) ** 2) / 2)  # A satellite.
    return np.asarray(stack, np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", type=Path, default=Path("frames.png"), help="the picture")
    picture = parser.parse_args().o
    random = np.random.default_rng(0)
    stars = made_up_stars(random)
    stack = made_up_stack(random, stars)

    image = clsift.sigma_clip(stack, axis=0)
    boxes = image.reshape(HEIGHT // BOX, BOX, WIDTH // BOX, BOX)
    sky = clsift.sigma_clip(boxes, axis=(1, 3), keepdims=True, output="median")
    result = (boxes - sky).reshape(HEIGHT, WIDTH)

    level = clsift.median(image, axis=None)
    stages = {
        "one frame": stack[0] - level,
        "plain mean": stack.mean(axis=0) - level,
        "clipped mean": image - level,
        "sky subtracted": result,
    }
    figure = Figure(figsize=(10, 2.8), layout="constrained")
    for panel, (title, shown) in zip(figure.subplots(1, 4), stages.items(), strict=True):
        error = shown - stars
        print(f"{title}: typical error {error.std():.1f}, largest {np.abs(error).max():.0f}")
        panel.imshow(shown, "gray", origin="lower", vmin=-15, vmax=45)
        panel.set(title=title, xticks=[], yticks=[])
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main()
