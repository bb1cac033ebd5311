import copy
import datetime
import tracemalloc
import zoneinfo
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import welkin
from conftest import LUMINANCE, bake, evaluate, info

DIRECTIONS = np.random.default_rng(1).normal(size=(1000, 3)).astype(np.float32)


def test_it_gives_what_the_command_line_gives():
    sky = welkin.Sky("sunset", ground_albedo=(0.1, 0.2, 0.3), ozone=np.float32(250))
    flags = ["sunset", "--ground-albedo", "0.1,0.2,0.3", "--ozone", 250]
    assert sky.radiance([[1, 0, 1], [0, 1, -1]]) == pytest.approx(
        evaluate([(45, 90), (-45, 0)], *flags), rel=1e-5
    )
    assert sky.spectral([1, 0, 1], [450, 650]) == pytest.approx(
        evaluate([(45, 90)], *flags, "--wavelengths", "450,650")[0], rel=1e-5
    )
    assert sky.radiance([1, 0, 1], xyz=True)[1] == pytest.approx(
        sky.radiance([1, 0, 1]) @ LUMINANCE, rel=1e-4
    )
    assert (sky.image(64, absolute=True)[..., :3] == bake(*flags, "--width", 64)).all()
    report = info(*flags, "--wavelengths", 600)
    assert sky.figures.items() <= report.items()
    assert sky.sun().irradiance == pytest.approx(report["direct_normal_rgb"])
    assert sky.sun_spectrum([600]) == pytest.approx(report["direct_normal_spectrum"])


LAYOUTS = {
    "planes": np.asfortranarray,
    "doubles": lambda d: d.astype(float),
    "strided": lambda d: np.repeat(d, 2, axis=0)[::2],
    "padded": lambda d: np.pad(d, ((0, 0), (0, 1)))[:, :3],
    "reversed planes": lambda d: np.asfortranarray(d[:, ::-1])[:, ::-1],
    "image": lambda d: d.reshape(20, 50, 3),
    "column-major image": lambda d: np.asfortranarray(d.reshape(20, 50, 3)),
    "list": np.ndarray.tolist,
}


@pytest.mark.parametrize("device", ["cpu", "opencl"])
def test_any_layout_gives_the_same(device):
    sky = welkin.Sky(device=device)

    def everything(d):
        u = np.linspace(0, 1, 1000).reshape(np.shape(d)[:-1])
        results = [
            sky.radiance(d),
            sky.spectral(d, [400, 700]),
            sky.pdf(d, d),
            *sky.sample(u, 0.3, d),
            *sky.aerial(d, 500),
        ]
        return np.concatenate([result.ravel() for result in results])

    expected = everything(DIRECTIONS)
    for name, change in LAYOUTS.items():
        assert (everything(change(DIRECTIONS)) == expected).all(), name
    assert sky.radiance(np.empty((0, 3))).shape == (0, 3)


def test_arrays_are_not_copied():
    sky, triples = welkin.Sky(), np.ones((1_000_000, 3), np.float32)
    out, planes = sky.radiance(triples), np.asfortranarray(triples)
    tracemalloc.start()
    assert sky.radiance(triples, out=out) is sky.radiance(planes, out=out) is out
    assert tracemalloc.get_traced_memory()[1] < 10_000
    tracemalloc.stop()


def test_samples_agree_with_the_other_calls():
    sky = welkin.Sky(up="y")
    drawn = sky.sample(*np.random.default_rng(2).random((2, 100_000)), normals=[0, 1, 0])
    assert drawn.pdf == pytest.approx(sky.pdf(drawn.directions, [0, 1, 0]), rel=1e-4)
    assert np.mean(drawn.radiance @ LUMINANCE * drawn.directions[:, 1] / drawn.pdf) == pytest.approx(
        sky.figures["global_horizontal_lux"], rel=0.005
    )


def test_replace_leaves_the_original_and_threads_share_it():
    sky = welkin.Sky(turbidity=4)
    with ThreadPoolExecutor(4) as pool:
        lights = list(
            pool.map(lambda e: sky.replace(sun_elevation=e, turbidity=None).radiance(DIRECTIONS), range(8))
        )
    assert (lights[5] == welkin.Sky(sun_elevation=5).radiance(DIRECTIONS)).all()
    assert sky.values == {"turbidity": "4"}
    with pytest.raises(TypeError):
        copy.deepcopy(sky)


def test_times_paths_and_maps_as_python_has_them():
    time = datetime.datetime(2016, 6, 23, 16, 9, tzinfo=zoneinfo.ZoneInfo("Europe/Berlin"))
    welkin.Sky(time=time, latitude="52.43115 N", longitude=13.4337).save(Path("空.json"))
    assert welkin.Sky(Path("空.json")).time == time
    texels = np.full((4, 8, 3), 2.0)
    texels[3, 0, 0] = np.nan
    with pytest.warns(UserWarning, match="1 NaN"):
        sky = welkin.Sky(model="environment", map=texels)
    assert sky.replace(gain=3).radiance([0, 0, 1]) == pytest.approx(6)
    with pytest.raises(welkin.Error, match="cannot hold a map"):
        sky.save("map.json")


def test_a_map_chooses_its_model_and_may_be_an_image_or_a_list():
    image = welkin.Sky("overcast").image(16)
    for texels in (image, image[..., :3].tolist()):
        assert welkin.Sky("sunset", map=texels).image(16, absolute=True) == pytest.approx(image, rel=1e-4)


def test_one_angle_turns_a_timed_sun_and_the_values_give_the_sky_back():
    timed = welkin.Sky(
        time=np.datetime64("2024-06-21T06:00", "ns"), timezone="UTC", latitude=52, longitude=13
    )
    turned = timed.replace(sun_azimuth=10)
    assert turned.figures["sun_elevation"] == timed.figures["sun_elevation"] < 30
    assert welkin.Sky(**turned.values).figures == turned.figures


def test_arguments_broadcast_together():
    sky, one, many = welkin.Sky(), DIRECTIONS[0], DIRECTIONS[:4]
    repeated, metres, nm = np.tile(one, (4, 1)), [10, 100, 1000, 1e4], [[400], [500], [600], [700]]
    assert (sky.pdf(one, many) == sky.pdf(repeated, many)).all()
    assert (sky.sample(0.95, 0.5, many).pdf == sky.sample([0.95] * 4, [0.5] * 4, many).pdf).all()
    assert (sky.aerial(one, metres).inscatter == sky.aerial(repeated, metres).inscatter).all()
    assert (sky.spectral(one, nm) == sky.spectral(repeated, nm)).all()


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: welkin.Sky(turbidty=3), "did you mean 'turbidity'"),
        (lambda: welkin.Sky(turbidity=3, aerosol_depth=0.1), "alternatives"),
        (lambda: welkin.Sky(turbidity=True), "must be a number"),
        (lambda: welkin.Sky("sunset\0.json"), "null"),
        (lambda: welkin.Sky(dni=500), "dni is not used by the atmosphere model; it needs model all-weather"),
        (lambda: welkin.Sky(latitude=50, longitude=10), "latitude is not used without time"),
        (lambda: welkin.Sky(model="cie", map=np.ones((4, 8, 3))), "map is not used by the cie model"),
        (lambda: welkin.Sky(map=np.ones((4, 8, 3))).replace(map=None), "needs a map"),
        (lambda: welkin.Sky().pdf(DIRECTIONS, DIRECTIONS[:2]), "do not broadcast"),
        (lambda: welkin.Sky(device="cuda"), "cpu, opencl"),
        (lambda: welkin.Sky().radiance([1, 2]), "shape"),
        (lambda: welkin.Sky().radiance(DIRECTIONS, "moon"), "sun, sky, both"),
        (lambda: welkin.Sky().radiance(DIRECTIONS, out=np.empty((5, 3), np.float32)), "earlier result"),
        (lambda: welkin.Sky().image(32768, "cube"), "smaller width"),
    ],
)
def test_bad_input(call, expected):
    with pytest.raises(welkin.Error, match=expected):
        call()
