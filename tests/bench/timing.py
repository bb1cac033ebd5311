"""What the sections of peers.py share."""

import time

import numpy as np

SUN = {"sun_elevation": 27, "sun_azimuth": 75}
RANDOM = np.random.default_rng(5)


def once(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def seconds(work, repeats=9):
    """The median, after one run to warm up."""
    return np.median([once(work) for _ in range(repeats + 1)][1:])


def report(what, ours, theirs, unit="ms", scale=1e3):
    """Of costs, so that a ratio over 1 is in Welkin's favour."""
    print(f"{what:66}{ours * scale:10.3f}{theirs * scale:11.3f} {unit:3}{theirs / ours:8.1f}x", flush=True)
