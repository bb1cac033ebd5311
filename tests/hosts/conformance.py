"""One scene for every host.

A host is a function (light, boxes, probes) -> RGB for each probe. Boxes are white and diffuse, each given by
two corners. A probe is an origin and a direction, and its RGB is the radiance that a narrow camera sees.
"""

import concurrent.futures
import itertools
import multiprocessing

import numpy as np
import pytest
import welkin
from conftest import LUMINANCE, pixel_geometry

SKY = {"sun_azimuth": 60, "sun_elevation": 35, "turbidity": 3, "ground_albedo": 0.3}
FIELD_OF_VIEW = 0.2  # degrees
CUBE = [((-1, -1, -1), (1, 1, 1))]
NORMALS = np.array([(0, 0, 1), (0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0)], float)
GROUND_AND_POLE = [((-9, -9, -1), (9, 9, 0)), ((-0.2, -0.2, 0), (0.2, 0.2, 4))]
# Its south face is in shade, and has most of its light from the sunlit ground.
WALL, AT_THE_WALL = ((0, -5, 0), (8, -4.8, 1.5)), ((4, -7, 1.2), (0, 1, 0))
BOUNCES = 4


def apart(function, *arguments):
    """Each host runs in a process of its own, since they bring clashing libraries."""
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def towards(elevation, azimuth):
    e, a = np.radians([elevation, azimuth])
    return np.array([np.cos(e) * np.sin(a), np.cos(e) * np.cos(a), np.sin(e)])


def mesh(boxes):
    """Vertices, and triangles that face outwards and share none."""
    vertices = []
    for corners, axis, side in itertools.product(np.array(boxes, float), range(3), range(2)):
        quad = [corners[np.roll([side, a, b], axis), range(3)] for a, b in [(0, 0), (1, 0), (1, 1), (0, 1)]]
        vertices += [(quad if side else quad[::-1])[i] for i in (0, 1, 2, 0, 2, 3)]
    return np.array(vertices, np.float32), np.arange(len(vertices), dtype=np.uint32).reshape(-1, 3)


def upright(direction):
    """An up vector for a camera."""
    return np.eye(3)[np.argmin(abs(direction))]


def irradiance(sky, normals, spread=lambda cosine: np.maximum(cosine, 0)):
    """`spread` weighs a ray of the sky by its cosine to the normal."""
    directions, solid_angles = pixel_geometry("latlong", 256, 512)
    light = sky.radiance(directions, "sky") * solid_angles[..., None]
    sun = sky.sun()
    return np.einsum("yxn,yxc->nc", spread(directions @ normals.T), light) + np.outer(
        np.maximum(normals @ sun.direction, 0), sun.irradiance
    )


def first_hits(boxes, origins, directions):
    """Each ray's distance, infinite for a miss, and the normal there."""
    with np.errstate(divide="ignore", invalid="ignore"):
        planes = (np.array(boxes, float)[:, :, None] - origins) / directions
    entries, far = planes.min(1), planes.max(1).min(-1)
    near = entries.max(-1)
    distances = np.where((near > 0) & (near <= far), near, np.inf)
    axes = entries.argmax(-1)[distances.argmin(0), range(len(origins))]
    return distances.min(0), -np.sign(directions) * np.eye(3)[axes]


def path_traced(sky, boxes, probe, paths=100_000):
    """The radiance that a probe sees, in cd/m2."""
    random, sun, total = np.random.default_rng(1), sky.sun(), np.zeros(3)
    origins, directions = (np.tile(np.array(part, float), (paths, 1)) for part in probe)
    for _ in range(BOUNCES + 2):
        distances, normals = first_hits(boxes, origins, directions)
        hit = np.isfinite(distances)
        total += sky.radiance(directions[~hit], "sky").sum(0, float)
        origins, normals = origins[hit] + directions[hit] * distances[hit, None], normals[hit]
        origins += 1e-6 * normals
        lit = np.isinf(first_hits(boxes, origins, np.broadcast_to(sun.direction, origins.shape))[0])
        total += np.maximum(normals[lit] @ sun.direction, 0).sum() * np.array(sun.irradiance) / np.pi
        # A normal plus a point on the unit sphere is distributed as the cosine.
        points = random.normal(size=origins.shape)
        directions = normals + points / np.linalg.norm(points, axis=1, keepdims=True)
    return total / paths


def conforms(
    host, light, up="z", absolute=False, unit=None, weights=LUMINANCE, shows_sun=False, traces="bounces"
):
    """`unit` is the cd/m2 of a pixel of 1. A host `traces` "bounces", only "shadows", or "nothing"."""
    sky = welkin.Sky(**SKY)
    unit = unit or (1 if absolute else sky.figures["luminance_per_unit"])
    turn = np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)]) if up == "y" else np.eye(3)

    def see(boxes, probes):
        turned = np.sort(np.array(boxes) @ turn.T, axis=1)
        return unit * np.array(apart(host, light, turned, np.array(probes, float) @ turn.T))

    views = [towards(*angles) for angles in [(20, 90), (20, 30), (8, 300), (70, 150), (45, 60), (-30, 10)]]
    looks = [(20 * view, view) for view in [*views, towards(35, 60)]]
    seen = see(CUBE, [(3 * normal, -normal) for normal in NORMALS] + looks)
    expected = irradiance(sky, NORMALS)
    errors = np.pi * seen[:5] @ weights / (expected @ LUMINANCE) - 1
    print("illuminance errors, %:", (100 * errors).round(2))
    assert abs(errors).max() < 0.02
    assert np.pi * seen[:5] == pytest.approx(expected, rel=0.04)
    assert seen[5:-1] == pytest.approx(sky.radiance(views), rel=0.04)
    if shows_sun:
        assert seen[-1] @ weights == pytest.approx(sky.radiance(towards(35, 60)) @ LUMINANCE, rel=0.25)

    if traces == "nothing":
        return
    azimuths, yard = [240, 228, 252, 60, 120, 300], [*GROUND_AND_POLE, WALL]
    downwards = [(3 * towards(0, azimuth) + (0, 0, 0.5), (0, 0, -1)) for azimuth in azimuths]
    *ground, wall = see(yard, [*downwards, AT_THE_WALL]) @ weights
    assert ground[0] < 0.5 * min(ground[1:])
    if traces == "bounces":
        error = wall / (path_traced(sky, yard, AT_THE_WALL) @ LUMINANCE) - 1
        print("error on the shaded wall, %:", round(100 * error, 2))
        assert abs(error) < 0.02
