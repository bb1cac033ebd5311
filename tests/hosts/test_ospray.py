import functools

import in_ospray
import numpy as np
import pytest
import welkin
from conformance import CUBE, NORMALS, SKY, apart, conforms, irradiance, towards

pytestmark = pytest.mark.skipif(
    not in_ospray.LIBRARY.exists(), reason="OSPRay is not installed: it needs micromamba"
)


@pytest.fixture(autouse=True)
def with_its_own_runtime(monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(in_ospray.LIBRARY.parent))


def test_with_its_own_up():
    conforms(in_ospray.measure, SKY, "y", shows_sun=True)


def test_with_z_up_in_absolute_units():
    conforms(in_ospray.measure, SKY | {"up": [0, 0, 1], "absolute": True}, "z", True, shows_sun=True)


in_scivis = functools.partial(in_ospray.measure, kind="scivis", samples=4)


def test_scivis():
    conforms(in_scivis, SKY, "y", shows_sun=True, traces="shadows")


def test_scivis_with_a_map_whose_sun_is_in_it():
    sky = welkin.Sky(**SKY)
    sky.bake("map.exr", 256, absolute=True)
    light = {"map": "map.exr", "up": [0, 0, 1], "absolute": True}
    seen = apart(in_scivis, light, CUBE, [(3 * normal, -normal) for normal in NORMALS])
    assert np.pi * np.array(seen) == pytest.approx(irradiance(sky, NORMALS), rel=0.02)


def hidden_and_shown(kind):
    ospray, up = in_ospray.Ospray(), np.array([0, 0, 1.0])
    light = ospray.new("Light", b"welkin", **SKY, up=up, absolute=True, visible=False)
    world, seen = ospray.world(light, CUBE), []
    for visible in (False, True, False):
        ospray.set(light, visible=visible)
        probes = [(3 * up, up), (3 * up, towards(35, 60)), (3 * up, -up)]
        seen.append([ospray.render(world, *probe, samples=64, kind=kind).mean((0, 1)) for probe in probes])
    return np.array(seen)


@pytest.mark.parametrize("kind", ["pathtracer", "scivis"])
def test_visible_needs_no_commit_of_the_world_and_leaves_the_lighting(kind):
    seen, sky = apart(hidden_and_shown, kind), welkin.Sky(**SKY)
    assert not seen[::2, :2].any()
    assert seen[1, :2] == pytest.approx(sky.radiance([(0, 0, 1), towards(35, 60)]), rel=0.04)
    for cube in seen[:, 2]:
        assert np.pi * cube == pytest.approx(irradiance(sky, NORMALS[:1])[0], rel=0.02)


def edited():
    ospray, probe = in_ospray.Ospray(), (np.array([5.0, 0, 0]), np.array([1.0, 1, 0]))
    light = ospray.new("Light", b"welkin", preset="golden-hour", absolute=True)
    world = ospray.world(light, CUBE)
    seen = [ospray.render(world, *probe, samples=1).mean((0, 1))]
    for values in [{"turbidity": 5.0, "ground_albedo": "grass"}, {"turbidity": 99.0}]:
        ospray.set(light, **values)
        seen.append(ospray.render(world, *probe, samples=1).mean((0, 1)))
    ospray.set(light, turbidity=5.0)
    turned = ospray.new(
        "Instance",
        ospray.new("Group", light=ospray.one("LIGHT", light)),
        transform=[0, 0, -1, 0, 1, 0, 1, 0, 0, 0, 0, 0],
    )
    seen.append(
        ospray.render(
            ospray.new("World", instance=ospray.one("INSTANCE", turned)),
            probe[0],
            np.array([0.0, 1, -1]),
            samples=1,
        ).mean((0, 1))
    )
    return seen, ospray.errors


def test_a_commit_changes_the_light_and_a_bad_one_leaves_it():
    (first, second, third, turned), errors = apart(edited)
    sky = welkin.Sky("golden-hour", up="y")
    assert first == pytest.approx(sky.radiance([1, 1, 0]), rel=1e-3)
    for seen in (second, third, turned):
        assert seen == pytest.approx(
            sky.replace(turbidity=5, ground_albedo="grass").radiance([1, 1, 0]), rel=1e-3
        )
    assert len(errors) == 1
    assert "turbidity must be a number from 1 to 30" in errors[0]
