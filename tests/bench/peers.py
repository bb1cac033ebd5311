"""Times Welkin beside Mitsuba, OSPRay, Blender and Radiance, and its own commands. `scripts/bench` runs it.

Usage: peers.py [SECTION...]. Each section runs in a process of its own, with warm caches and equal threads.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import in_blender
import in_mitsuba
import in_ospray
import numpy as np
import welkin
from conformance import CUBE, GROUND_AND_POLE, apart, towards
from conftest import BUILD, LUMINANCE

SUN = {"sun_elevation": 27, "sun_azimuth": 75}
SCENE = [*GROUND_AND_POLE, *(np.array(CUBE) + (3, -3, 1))]
VIEW = (np.array([-5.0, -11, 7]), np.array([6.0, 10, -6.5]))
RANDOM = np.random.default_rng(5)


def seconds(work, repeats=9):
    """The median, after one run to warm up."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return np.median(times[1:])


def report(what, ours, theirs, unit="ms", scale=1e3):
    """Of costs, so that a ratio over 1 is in Welkin's favour."""
    print(f"{what:66}{ours * scale:10.3f}{theirs * scale:11.3f} {unit:3}{theirs / ours:8.1f}x", flush=True)


def unit_vectors(count):
    vectors = RANDOM.normal(size=(3, count)).astype(np.float32)
    return (vectors / np.linalg.norm(vectors, axis=0)).T


def sunsky(mi, **more):
    return {"type": "sunsky", "sun_direction": mi.ScalarVector3f(towards(*SUN.values())), **more}


def on_one_thread(variant):
    mi = in_mitsuba.variant(variant)
    import drjit as dr

    dr.set_thread_count(1)
    dr.set_flag(dr.JitFlag.KernelHistory, True)
    welkin.set_threads(1)

    def kernel_seconds(compute):
        """Without tracing and compiling."""
        times = []
        for _ in range(6):
            dr.kernel_history_clear()
            dr.eval(compute())
            dr.sync_thread()
            times.append(sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000)
        return np.median(times[1:])

    return mi, dr, kernel_seconds


def batches(variant="llvm_ad_rgb"):
    mi, dr, kernel_seconds = on_one_thread(variant)
    texels = RANDOM.random((1024, 2048, 3), np.float32) ** 4
    for model, count in itertools.product(
        ["atmosphere", "preetham", "all-weather", "cie", "environment"], [30_000, 3_000_000]
    ):
        mapped = model == "environment"
        sky = welkin.Sky(model=model, **({"map": texels} if mapped else SUN))
        emitter = mi.load_dict({"type": "envmap", "bitmap": mi.Bitmap(texels)} if mapped else sunsky(mi))
        d, u = unit_vectors(count), RANDOM.random((2, count), np.float32)
        nm = (360 + 360 * RANDOM.random((4, count), np.float32)).T
        hit, ds, out = dr.zeros(mi.SurfaceInteraction3f), dr.zeros(mi.DirectionSample3f), sky.radiance(d)
        hit.wi, ds.d, numbers = mi.Vector3f(-d.T), mi.Vector3f(d.T), mi.Point2f(u)
        if mi.is_spectral:
            hit.wavelengths = mi.Spectrum(nm.T)
            cases = {"four wavelengths": (lambda: sky.spectral(d, nm), lambda: emitter.eval(hit))}
        else:

            def sample():
                drawn, weight = emitter.sample_direction(dr.zeros(mi.Interaction3f), numbers)
                return drawn.d, drawn.pdf, weight

            cases = {
                "radiance": (lambda: sky.radiance(d, out=out), lambda: emitter.eval(hit)),
                "sample": (lambda: sky.sample(*u), sample),
                "pdf": (lambda: sky.pdf(d), lambda: emitter.pdf_direction(dr.zeros(mi.Interaction3f), ds)),
            }
        for name, (ours, theirs) in cases.items():
            report(
                f"{model} {name} x{count}; Mitsuba LLVM, one core",
                seconds(ours, 5),
                kernel_seconds(theirs),
                "ns",
                1e9 / count,
            )


def spectra():
    batches("llvm_ad_spectral")


def samplers():
    """Relative variance times time, of the irradiance on random normals."""
    mi, dr, kernel_seconds = on_one_thread("llvm_ad_rgb")
    normals = np.repeat(unit_vectors(256), 4096, axis=0)
    u = RANDOM.random((2, len(normals)), np.float32)

    def variance(directions, weights):
        values = (weights @ LUMINANCE * np.maximum((directions * normals).sum(1), 0)).reshape(256, -1)
        return values.var(1).mean() / (values.mean(1) ** 2).mean()

    # Mitsuba's sky has no light from below.
    sky = welkin.Sky(**SUN, ground_albedo=0)
    for parts in ("both", "sky"):
        emitter, numbers = mi.load_dict(sunsky(mi, sun_scale=float(parts == "both"))), mi.Point2f(u)

        def sample():
            drawn, weight = emitter.sample_direction(dr.zeros(mi.Interaction3f), numbers)
            return drawn.d, weight

        ours = sky.sample(*u, normals, parts)
        report(
            f"irradiance, {parts}: variance x time; Mitsuba LLVM",
            variance(ours.directions, ours.radiance / ours.pdf[:, None])
            * seconds(lambda: sky.sample(*u, normals, parts)),
            variance(*(np.array(result).T for result in sample())) * kernel_seconds(sample),
        )


def large_map():
    mi = in_mitsuba.variant("scalar_rgb")
    texels = RANDOM.random((4096, 8192, 3), np.float32)
    bitmap = mi.Bitmap(texels)
    report(
        "an 8192x4096 map, decoded to ready; Mitsuba's envmap",
        seconds(lambda: welkin.Sky(model="environment", map=texels), 3),
        seconds(lambda: mi.load_dict({"type": "envmap", "bitmap": bitmap}), 3),
    )


def noise_cost(render):
    """The time to reach a given relative variance."""
    images = np.array([render(seed) @ LUMINANCE for seed in range(8)])
    return (images.var(0, ddof=1) / (images.mean(0) + 0.05 * images.mean()) ** 2).mean() * seconds(
        lambda: render(0), 5
    )


def mitsuba_scene():
    mi = in_mitsuba.variant("scalar_rgb")
    from welkin import mitsuba

    sensor = in_mitsuba.camera(mi, *VIEW, 128, 40)
    scenes = [
        in_mitsuba.scene_of(mi, lights, SCENE)
        for lights in (mitsuba.emitters(welkin.Sky(**SUN)), {"sky": sunsky(mi)})
    ]
    report(
        "time to equal noise; scalar Mitsuba's sunsky",
        *(
            noise_cost(lambda seed: np.array(mi.render(scene, sensor=sensor, spp=16, seed=seed)))
            for scene in scenes
        ),
    )


def ospray_scene():
    ospray = in_ospray.Ospray()
    lights = [
        ospray.new("Light", b"welkin", up=[0, 0, 1], **SUN),
        ospray.new("Light", b"sunSky", up=[0, 0, 1], direction=-towards(*SUN.values())),
    ]
    costs = []
    for light in lights:
        world = ospray.world(light, SCENE)
        # Its samples are the same in every frame, so the noise is the difference from a far longer render.
        quick, exact = (ospray.render(world, *VIEW, samples, 192, 40) @ LUMINANCE for samples in (16, 1024))
        costs.append(
            (((quick - exact) / (exact + 0.05 * exact.mean())) ** 2).mean()
            * seconds(lambda: ospray.render(world, *VIEW, 16, 192, 40))
        )
    report("time to equal noise; OSPRay's sunSky", *costs)


def ospray_commit():
    ospray = in_ospray.Ospray(threads=1)
    welkin.set_threads(1)
    ours, theirs = ospray.new("Light", b"welkin"), ospray.new("Light", b"sunSky", up=[0, 0, 1])
    report(
        "a sun move, one core; OSPRay's sunSky commit",
        seconds(lambda: ospray.set(ours, sun_elevation=RANDOM.uniform(5, 60)), 31),
        seconds(lambda: ospray.set(theirs, direction=-towards(RANDOM.uniform(5, 60), 0)), 31),
    )


def blender():
    bpy = in_blender.start(True)
    in_blender.add_boxes(bpy, CUBE)
    in_blender.aim(bpy, *VIEW, samples=1, field_of_view=40)
    scene = bpy.context.scene
    scene.render.use_persistent_data = True

    def first_sample(owner, name, low):
        return seconds(
            lambda: (setattr(owner, name, RANDOM.uniform(low, 2 * low)), bpy.ops.render.render()), 7
        )

    settings = in_blender.switch_on(bpy, {})
    ours = first_sample(settings, "turbidity", 2)
    settings.enabled = False
    tree = scene.world.node_tree
    node = tree.nodes.new("ShaderNodeTexSky")
    node.sky_type = "MULTIPLE_SCATTERING"
    tree.links.new(node.outputs[0], tree.nodes["Background"].inputs[0])
    report("slider to first sample; Blender's sky", ours, first_sample(node, "aerosol_density", 1))
    scene.world.cycles.sampling_method, scene.world.cycles.sample_map_resolution = "MANUAL", 256
    report(
        "the same with Blender's sampling map as small as ours",
        ours,
        first_sample(node, "aerosol_density", 1),
    )

    # Its sky alone: a change to it, less a change to the camera.
    scene.world.cycles.sampling_method, scene.render.threads_mode, scene.render.threads = "NONE", "FIXED", 1
    rebuild = first_sample(node, "aerosol_density", 1) - first_sample(scene.camera.data, "lens", 30)
    welkin.set_threads(1)
    sky = welkin.Sky()
    report(
        "a change of haze, one core; Cycles' multiple-scattering sky",
        seconds(lambda: sky.replace(turbidity=RANDOM.uniform(2, 4)), 31),
        rebuild,
    )


def process_seconds(*command, repeats=3, given=b""):
    with open("output", "wb") as output:
        return seconds(
            lambda: (
                output.seek(0),
                subprocess.run(
                    list(map(str, command)), input=given, stdout=output, stderr=subprocess.DEVNULL, check=True
                ),
            ),
            repeats,
        )


def matrix():
    import pyradiance

    tools = Path(pyradiance.__file__).parent / "bin"
    for path in Path(os.environ.get("WELKIN_REFERENCE_DIR", "."), "weather").glob("*.epw"):
        subprocess.run([tools / "epw2wea", path, "year.wea"], stdout=subprocess.DEVNULL, check=True)
        for form, flags in {"ascii": [], "float": ["-of"]}.items():
            report(
                f"{path.stem}, 2305 patches as {form}; gendaymtx",
                process_seconds(BUILD / "bin/welkin", "matrix", path, "-m", 4, "--format", form),
                process_seconds(tools / "gendaymtx", "-m", 4, *flags, "year.wea", repeats=1),
            )
        took = seconds(lambda: welkin.Sky(path, time="2024-06-01T12:00"))
        print(f"reading {path.name}, and one sky from it: {1e3 * took:.1f} ms")


def commands():
    day = "--latitude 50 --longitude 0 --time 2024-06-01T00:00Z --until 2024-06-01T23:59Z"
    lines = [
        "info",
        "presets",
        "devices",
        "export --to blender -o out",
        "render -o a.png --width 320",
        f"bake {day} --step 1h -o a.#.exr --width 64",
        f"bake {day} --step 1m -o a.#.exr --width 64",
    ]
    lines += [
        f"bake -o a.{form} --width {width}"
        for form in ("exr", "hdr", "png")
        for width in (64, 2048, 8192, 16384)
    ]
    cases = {line: b"" for line in lines} | {
        "eval": b"30,40\n",
        "eval --output rgb": b"30.5,41.25\n" * 1_000_000,
    }
    for line, given in cases.items():
        command = [BUILD / "bin/welkin", *line.split()]
        start = time.perf_counter()
        kilobytes = subprocess.run(
            ["/usr/bin/time", "-f%M", *command], input=given, capture_output=True, check=True
        ).stderr
        took = time.perf_counter() - start
        took = took if took > 0.3 else process_seconds(*command, repeats=9, given=given)
        name = line[-54:] + (f" ({len(given.split())} rows)" if given else "")
        print(f"{name:66}{1e3 * took:10.1f} ms{int(kilobytes) / 1024:8.0f} MB", flush=True)


SECTIONS = [
    batches,
    spectra,
    samplers,
    large_map,
    mitsuba_scene,
    ospray_scene,
    ospray_commit,
    blender,
    matrix,
    commands,
]

if __name__ == "__main__":
    print(f"{'':66}{'Welkin':>10}{'peer':>11}", flush=True)
    for section in SECTIONS:
        if section.__name__ not in (sys.argv[1:] or [section.__name__]):
            continue
        os.environ["LD_LIBRARY_PATH"] = str(in_ospray.LIBRARY.parent) if "ospray" in section.__name__ else ""
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            apart(section)
            os.chdir("/")
