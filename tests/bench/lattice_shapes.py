#!/usr/bin/env python3
"""Writes contexts of difficult shapes for tests/bench/lattice. It needs numpy.

usage: lattice_shapes.py DIRECTORY
"""

import sys
from pathlib import Path

import numpy as np

random = np.random.default_rng(7)


def draw_crosses(objects, attributes, density):
    return random.random((objects, attributes)) < density


def make_pictures():
    """1,800 noisy copies of ten pictures of 64 pixels, with an attribute for each of 14 shades."""
    originals = random.normal(3, 8, (10, 64)) + random.normal(0, 7, 64)
    shades = (originals[random.integers(0, 10, 1800)] + random.normal(0, 4, (1800, 64))).clip(0, 13).round()
    return (shades[:, :, None] == np.arange(14)).reshape(1800, -1)


def make_thresholds():
    """Three numbers, each compared with 300 cuts."""
    return (random.random((1800, 3, 1)) <= np.linspace(0, 1, 302)[1:-1]).reshape(1800, -1)


def make_blocks():
    return (random.integers(0, 30, (1800, 1)) == random.integers(0, 30, 900)) & draw_crosses(1800, 900, 0.6)


def make_prototypes():
    """Sixteen half-full rows, each many times, with a few crosses removed."""
    return draw_crosses(16, 900, 0.5)[random.integers(0, 16, 1800)] & draw_crosses(1800, 900, 0.99997)


# Each shape's crosses and minimum support.
SHAPES = {
    "pictures-1800x896": (make_pictures, 200),
    "thresholds-1800x900": (make_thresholds, 1300),
    "blocks-1800x900": (make_blocks, 0),
    "prototypes-1800x900": (make_prototypes, 0),
    "random-1800x900": (lambda: draw_crosses(1800, 900, 0.03), 0),
    "random-40x3000": (lambda: draw_crosses(40, 3000, 0.25), 0),
    "random-20000x26": (lambda: draw_crosses(20_000, 26, 0.5), 200),
    "random-200000x50": (lambda: draw_crosses(200_000, 50, 0.12), 10),
    "random-500000x22": (lambda: draw_crosses(500_000, 22, 0.25), 0),
    "repeats-300000x120": (lambda: draw_crosses(300, 120, 0.2)[random.integers(0, 300, 300_000)], 0),
}

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    directory = Path(sys.argv[1])
    directory.mkdir(parents=True, exist_ok=True)
    with open(directory / "expected.csv", "w") as listing:
        print("context,min_support", file=listing)
        for name, (make, support) in SHAPES.items():
            print(f"{name}.dat,{support}", file=listing)
            with open(directory / f"{name}.dat", "w") as file:
                for row in make():
                    print(*np.flatnonzero(row).tolist(), file=file)
