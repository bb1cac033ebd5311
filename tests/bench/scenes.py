"""Welkin inside the hosts, beside their own skies."""

import in_blender
import in_mitsuba
import in_ospray
import numpy as np
import welkin
from conformance import CUBE, GROUND_AND_POLE, towards
from conftest import LUMINANCE
from lights import sunsky
from timing import RANDOM, SUN, report, seconds

SCENE = [*GROUND_AND_POLE, *(np.array(CUBE) + (3, -3, 1))]
VIEW = (np.array([-5.0, -11, 7]), np.array([6.0, 10, -6.5]))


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
