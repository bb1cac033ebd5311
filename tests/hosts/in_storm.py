"""The conformance scene in OpenUSD's Storm, a rasteriser: each probe is one frame of a camera's animation."""

import shutil
import subprocess

import numpy as np
from conformance import FIELD_OF_VIEW, mesh, upright
from conftest import BUILD
from in_blender import pixels_of

RECORDER = BUILD / "usd/bin/usdrecord"


def write_stage(path, boxes, probes):
    from pxr import Gf, Sdf, Usd, UsdGeom, UsdShade

    stage = Usd.Stage.CreateNew(path)
    stage.DefinePrim("/Light").GetReferences().AddReference("light/sky.usda")
    vertices, triangles = mesh(boxes)
    shape = UsdGeom.Mesh.Define(stage, "/Boxes")
    shape.CreatePointsAttr(vertices)
    shape.CreateFaceVertexCountsAttr([3] * len(triangles))
    shape.CreateFaceVertexIndicesAttr(triangles.ravel().tolist())
    shape.CreateSubdivisionSchemeAttr("none")

    white, surface = (
        UsdShade.Material.Define(stage, "/White"),
        UsdShade.Shader.Define(stage, "/White/Surface"),
    )
    surface.CreateIdAttr("UsdPreviewSurface")
    surface.CreateInput("diffuseColor", Sdf.ValueTypeNames.Color3f).Set((1, 1, 1))
    surface.CreateInput("useSpecularWorkflow", Sdf.ValueTypeNames.Int).Set(1)
    surface.CreateInput("roughness", Sdf.ValueTypeNames.Float).Set(1)
    white.CreateSurfaceOutput().ConnectToSource(surface.ConnectableAPI(), "surface")
    UsdShade.MaterialBindingAPI.Apply(shape.GetPrim()).Bind(white)

    camera = UsdGeom.Camera.Define(stage, "/Camera")
    camera.CreateFocalLengthAttr(0.5 / np.tan(np.radians(FIELD_OF_VIEW) / 2))
    camera.CreateHorizontalApertureAttr(1)
    camera.CreateVerticalApertureAttr(1)
    camera.CreateClippingRangeAttr((0.1, 100))
    place = camera.AddTransformOp()
    for frame, (origin, direction) in enumerate(probes):
        points = (Gf.Vec3d(*point) for point in (origin, origin + direction, upright(direction)))
        place.Set(Gf.Matrix4d().SetLookAt(*points).GetInverse(), frame)
    stage.Save()


def measure(light, boxes, probes):
    shutil.copytree(light.parent, "light")
    write_stage("scene.usda", boxes, probes)
    options = "--renderer Storm --camera /Camera --imageWidth 4 --colorCorrectionMode disabled"
    subprocess.run(
        ["xvfb-run", "--auto-servernum", RECORDER.with_name("python"), RECORDER, *options.split()]
        + ["--disableCameraLight", "--enableDomeLightVisibility", f"--frames=0:{len(probes) - 1}"]
        + ["scene.usda", "frame.#.exr"],
        check=True,
    )
    return [pixels_of(f"frame.{frame}.exr") for frame in range(len(probes))]
