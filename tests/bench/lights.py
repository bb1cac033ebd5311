"""The light's own calls, beside those of Mitsuba's sunsky and envmap."""

import itertools
import json
import subprocess

import in_mitsuba
import numpy as np
import welkin
from conformance import towards
from conftest import BUILD, LUMINANCE
from timing import RANDOM, SUN, once, report, seconds

MODELS = ["atmosphere", "preetham", "all-weather", "cie", "environment"]
TEXELS = RANDOM.random((1024, 2048, 3), np.float32) ** 4


def unit_vectors(count):
    vectors = RANDOM.normal(size=(3, count)).astype(np.float32)
    return (vectors / np.linalg.norm(vectors, axis=0)).T


def sunsky(mi, **more):
    return {"type": "sunsky", "sun_direction": mi.ScalarVector3f(towards(*SUN.values())), **more}


def sky_of(model):
    return welkin.Sky(model=model, **({"map": TEXELS} if model == "environment" else SUN))


def on_one_thread(variant):
    mi = in_mitsuba.variant(variant)
    import drjit as dr

    dr.set_thread_count(1)
    dr.set_flag(dr.JitFlag.KernelHistory, True)
    welkin.set_threads(1)

    def kernel_seconds(compute):
        """Of one run, without tracing and compiling."""
        dr.kernel_history_clear()
        dr.eval(compute())
        dr.sync_thread()
        return sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000

    return mi, dr, kernel_seconds


def in_turn(ours, theirs, repeats):
    """Two timings' medians. They take turns, so that a busy machine slows both, and warm up in each."""
    return np.median([[(timing(), timing())[1] for timing in (ours, theirs)] for _ in range(repeats)], axis=0)


def calls(mi, dr, model, count):
    """Welkin's and Mitsuba's form of each call, on the same random input."""
    sky = sky_of(model)
    emitter = mi.load_dict(
        {"type": "envmap", "bitmap": mi.Bitmap(TEXELS)} if model == "environment" else sunsky(mi)
    )
    d, u = unit_vectors(count), RANDOM.random((2, count), np.float32)
    hit, ds, out = dr.zeros(mi.SurfaceInteraction3f), dr.zeros(mi.DirectionSample3f), sky.radiance(d)
    hit.wi, ds.d, numbers = mi.Vector3f(-d.T), mi.Vector3f(d.T), mi.Point2f(u)
    if mi.is_spectral:
        nm = (360 + 360 * RANDOM.random((4, count), np.float32)).T
        hit.wavelengths = mi.Spectrum(nm.T)
        return {"four_wavelengths": (lambda: sky.spectral(d, nm), lambda: emitter.eval(hit))}

    def sample():
        drawn, weight = emitter.sample_direction(dr.zeros(mi.Interaction3f), numbers)
        return drawn.d, drawn.pdf, weight

    return {
        "radiance": (lambda: sky.radiance(d, out=out), lambda: emitter.eval(hit)),
        "sample": (lambda: sky.sample(*u), sample),
        "pdf": (lambda: sky.pdf(d), lambda: emitter.pdf_direction(dr.zeros(mi.Interaction3f), ds)),
    }


def batches(variant="llvm_ad_rgb"):
    mi, dr, kernel_seconds = on_one_thread(variant)
    for model, count in itertools.product(MODELS, [30_000, 3_000_000]):
        for name, (ours, theirs) in calls(mi, dr, model, count).items():
            times = in_turn(lambda: once(ours), lambda: kernel_seconds(theirs), 5 if count > 1e6 else 51)
            report(f"{model} {name} x{count}; Mitsuba LLVM, one core", *times, "ns", 1e9 / count)


def spectra():
    batches("llvm_ad_spectral")


def cuda():
    """Kernels alone, on as many directions as a 4K frame has pixels, which are already on the GPU."""
    count, command = (
        3840 * 2160,
        [BUILD / "bin/welkin-bench", "--benchmark_format=json", "--benchmark_min_time=0.1"],
    )
    printed = subprocess.run(
        [*command, "--benchmark_filter=gpu/.*/(radiance|four_wavelengths|sample.*|pdf)/"],
        capture_output=True,
        check=True,
    ).stdout
    if not printed:
        return print("there is no GPU to time beside Mitsuba's CUDA variants")
    rates = {row["name"]: row["items_per_second"] for row in json.loads(printed)["benchmarks"]}
    for variant, model in itertools.product(["cuda_ad_rgb", "cuda_ad_spectral"], MODELS):
        mi, dr, kernel_seconds = on_one_thread(variant)
        for name, (_, theirs) in calls(mi, dr, model, count).items():
            report(
                f"{model} {name}; Mitsuba CUDA",
                count / rates[f"gpu/{model}/{name}/real_time"],
                np.median([kernel_seconds(theirs) for _ in range(9)]),
                "ps",
                1e12 / count,
            )
    samplers("cuda_ad_rgb", rates["gpu/atmosphere/sample_for_normals/real_time"])


def small_calls():
    """Through Python, where a call's own cost is all that there is."""
    for model in MODELS:
        sky, d = sky_of(model), unit_vectors(1)[0]
        took = {
            "prepare": seconds(lambda: sky_of(model)),
            "radiance": seconds(lambda: sky.radiance(d), 999),
            "spectral": seconds(lambda: sky.spectral(d, [450, 500, 550, 600]), 999),
            "sample": seconds(lambda: sky.sample(0.95, 0.5), 999),
            "pdf": seconds(lambda: sky.pdf(d), 999),
        }
        print(f"{model}, one direction in Python, us:", *(f"{k} {1e6 * v:.1f}" for k, v in took.items()))


def samplers(variant="llvm_ad_rgb", our_rate=None):
    """Relative variance times time, of the irradiance on random normals."""
    mi, dr, kernel_seconds = on_one_thread(variant)
    normals = np.repeat(unit_vectors(256), 32768 if our_rate else 4096, axis=0)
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
            f"irradiance, {parts}: variance x time; Mitsuba {variant}",
            variance(ours.directions, ours.radiance / ours.pdf[:, None])
            * (len(normals) / our_rate if our_rate else seconds(lambda: sky.sample(*u, normals, parts))),
            variance(*(np.array(result).T for result in sample()))
            * np.median([kernel_seconds(sample) for _ in range(7)]),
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
