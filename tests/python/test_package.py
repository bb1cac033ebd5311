import copy
import datetime
import pickle
import re
import tracemalloc
import zoneinfo
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import welkin
from conftest import LUMINANCE, ROOT, bake, evaluate, info, pixel_geometry, read_exr, write_exr
from test_weather import records, saved, text_of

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


@pytest.mark.parametrize("device", ["cpu", "opencl"])
def test_a_sky_pickles_and_copies(device, monkeypatch):
    saved(text_of(records()))
    write_exr("map.exr", np.random.default_rng(3).random((4, 8, 3)))
    timed = {"time": "2024-06-21T09:20Z", "latitude": 52, "longitude": 13, "sun_distance": 2}
    skies = [
        welkin.Sky(model="preetham", turbidity=4, up="y", device=device, **timed).replace(model="cie"),
        welkin.Sky(map=np.random.default_rng(4).random((4, 8, 3)), gain=2, device=device),
        welkin.Sky("map.exr", device=device),
        welkin.Sky("site.epw", time="2024-06-21T09:20", device=device),
    ]
    assert [pickle.loads(pickle.dumps(sky)).values for sky in skies] == [sky.values for sky in skies]
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    twins = pickle.loads(pickle.dumps(skies))
    for sky, twin in zip(skies, twins, strict=True):
        for other in (twin, copy.copy(sky), copy.deepcopy(sky)):
            assert (other.radiance(DIRECTIONS) == sky.radiance(DIRECTIONS)).all()
            assert (other.up, other._device, other.figures) == (sky.up, sky._device, sky.figures)
    assert twins[0].replace(model="preetham").values["turbidity"] == "4"
    later = {"time": "2024-06-21T15:00"}
    assert twins[3].replace(**later).figures == skies[3].replace(**later).figures


def test_a_cube_has_the_skys_own_axes_and_other_images_the_zenith():
    y_up, z_up = (welkin.Sky(model="cie", sun_azimuth=60, sun_elevation=25, up=up) for up in "yz")
    directions = pixel_geometry("cube", 96, 16)[0]
    faces = y_up.image(16, "cube", "sky", absolute=True)[..., :3]
    assert faces == pytest.approx(y_up.radiance(directions, "sky"), rel=1e-3)
    y_up.bake("cube.exr", 16, "cube", absolute=True)
    sun = (read_exr("cube.exr")[0] - faces) @ LUMINANCE * pixel_geometry("cube", 96, 16)[1]
    assert sun.sum() == pytest.approx(y_up.figures["direct_normal_lux"], rel=0.005)
    assert directions.reshape(-1, 3)[sun.argmax()] @ y_up.sun().direction > 0.99
    for projection in ("latlong", "equal-area", "fisheye"):
        assert y_up.image(16, projection) == pytest.approx(z_up.image(16, projection), rel=1e-3)


def test_the_library_names_parameters_and_never_flags():
    with pytest.raises(welkin.Error, match="give `timezone`"):
        welkin.Sky(time="2024-06-21T12:00", latitude=52, longitude=13)
    for source in (ROOT / "plugin").rglob("*.[ch]pp"):
        if "command_line" not in source.name:
            assert not re.search(r'"(.*[ (])?--[a-z{].*"', source.read_text()), source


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
        (lambda: welkin.Sky(until=3), "unknown parameter 'until'$"),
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


def test_an_array_of_an_odd_shape_is_reported_once():
    with pytest.warns(UserWarning, match="2:1") as told:
        welkin.Sky(map=np.ones((16, 16, 3))).replace(gain=2)
    assert len(told) == 1
