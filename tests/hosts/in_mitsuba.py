"""The conformance scene in Mitsuba."""

import numpy as np
import welkin
from conformance import BOUNCES, FIELD_OF_VIEW, SKY, upright


def variant(name):
    import mitsuba as mi

    mi.set_variant(name)
    return mi


def scene_of(mi, emitters, boxes, integrator="path"):
    white = {"type": "diffuse", "reflectance": 1.0}
    shapes = {
        f"box{i}": {
            "type": "cube",
            "to_world": mi.ScalarTransform4f().translate((low + high) / 2).scale((high - low) / 2),
            "bsdf": white,
        }
        for i, (low, high) in enumerate(np.array(boxes, float))
    }
    return mi.load_dict(
        {"type": "scene", "integrator": {"type": integrator, "max_depth": BOUNCES + 2}, **emitters, **shapes}
    )


def camera(mi, origin, direction, size=16, field_of_view=FIELD_OF_VIEW):
    return mi.load_dict(
        {
            "type": "perspective",
            "fov": field_of_view,
            "to_world": mi.ScalarTransform4f().look_at(origin, origin + direction, upright(direction)),
            "film": {"type": "hdrfilm", "width": size, "height": size, "rfilter": {"type": "box"}},
        }
    )


def measure(light, boxes, probes):
    mi = variant(light["variant"])
    if "bundle" in light:
        emitters = {
            f"light{i}": emitter for i, emitter in enumerate(mi.load_file(light["bundle"]).emitters())
        }
    else:
        from welkin import mitsuba

        emitters = mitsuba.emitters(welkin.Sky(**SKY, up=light["up"]), absolute=light["absolute"])
        assert ("welkin" in emitters) == light["variant"].startswith("scalar")
    scene = scene_of(mi, emitters, boxes)
    return [np.array(mi.render(scene, sensor=camera(mi, *probe), spp=512)).mean((0, 1)) for probe in probes]
