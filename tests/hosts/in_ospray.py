"""The conformance scene in OSPRay, through its C interface."""

import ctypes
import re
from ctypes import byref, c_bool, c_float, c_int, c_uint64, c_void_p

import numpy as np
from conformance import BOUNCES, FIELD_OF_VIEW, mesh, upright
from conftest import BUILD

LIBRARY = BUILD / "ospray/lib/libospray.so"
RGBA32F, COLOR = 3, 1


def _data_types():
    """OSPDataType's values, from the header."""
    values, last = {}, -1
    header = (BUILD / "ospray/include/ospray/OSPEnums.h").read_text()
    for name, given, more in re.findall(r"^\s+(OSP_\w+)(?: = (\w+)(?: \+ (\d+))?)?", header, re.M):
        last = values[name] = (
            (values.get(given) or int(given.rstrip("u"), 0)) + int(more or 0) if given else last + 1
        )
    return values


class Ospray:
    def __init__(self, threads=0):
        self.library, self.enums, self.errors, self.kept = ctypes.CDLL(str(LIBRARY)), _data_types(), [], []
        self.library.ospLoadModule(b"cpu")
        device = self.call("NewDevice", b"cpu")
        self.callback = ctypes.CFUNCTYPE(None, c_void_p, c_int, ctypes.c_char_p)(
            lambda _, __, text: self.errors.append(text.decode())
        )
        self.call("DeviceSetErrorCallback", device, self.callback, None)
        if threads:
            self.call("DeviceSetParam", device, b"numThreads", self.enums["OSP_INT"], byref(c_int(threads)))
        self.call("DeviceCommit", device)
        self.call("SetCurrentDevice", device)
        assert self.library.ospLoadModule(b"welkin") == 0, self.errors

    def call(self, name, *arguments):
        function = getattr(self.library, f"osp{name}")
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    def data(self, kind, array):
        self.kept.append(array)
        one, packed = c_uint64(1), c_uint64(0)
        shared = self.call(
            "NewSharedData",
            array,
            self.enums[f"OSP_{kind}"],
            c_uint64(len(array)),
            packed,
            one,
            packed,
            one,
            packed,
            None,
            None,
        )
        return ("DATA", shared)

    def set(self, handle, **values):
        """A tuple is a type's name and an object."""
        for name, value in values.items():
            if isinstance(value, tuple):
                kind, pointer = value[0], byref(value[1])
            elif isinstance(value, str):
                kind, pointer = "STRING", value.encode()
            elif isinstance(value, bool | int | float):
                kind, form = {bool: ("BOOL", c_bool), int: ("INT", c_int), float: ("FLOAT", c_float)}[
                    type(value)
                ]
                pointer = byref((form * 4)(value))
            else:
                kind, pointer = "VEC3F" if len(value) == 3 else "AFFINE3F", (c_float * len(value))(*value)
            self.call("SetParam", handle, name.encode(), self.enums[f"OSP_{kind}"], pointer)
        self.call("Commit", handle)
        return handle

    def new(self, kind, *arguments, **values):
        return self.set(self.call(f"New{kind}", *arguments), **values)

    def one(self, kind, handle):
        return self.data(kind, (c_void_p * 1)(handle))

    def world(self, light, boxes):
        vertices, triangles = (np.ctypeslib.as_ctypes(array) for array in mesh(boxes))
        geometry = self.new(
            "Geometry",
            b"mesh",
            **{"vertex.position": self.data("VEC3F", vertices), "index": self.data("VEC3UI", triangles)},
        )
        model = self.new(
            "GeometricModel", geometry, material=("MATERIAL", self.new("Material", b"obj", kd=[1, 1, 1]))
        )
        instance = self.new("Instance", self.new("Group", geometry=self.one("GEOMETRIC_MODEL", model)))
        return self.new("World", instance=self.one("INSTANCE", instance), light=self.one("LIGHT", light))

    def render(
        self, world, origin, direction, samples=256, size=16, field_of_view=FIELD_OF_VIEW, kind="pathtracer"
    ):
        options = (
            {"shadows": True, "visibleLights": True} if kind == "scivis" else {"maxPathLength": BOUNCES + 1}
        )
        renderer = self.new("Renderer", kind.encode(), pixelSamples=samples, minContribution=0.0, **options)
        camera = self.new(
            "Camera",
            b"perspective",
            position=origin,
            direction=direction,
            up=upright(direction),
            fovy=float(field_of_view),
        )
        frame = self.call("NewFrameBuffer", size, size, RGBA32F, COLOR)
        self.call("RenderFrameBlocking", frame, renderer, camera, world)
        pixels = ctypes.cast(self.call("MapFrameBuffer", frame, COLOR), ctypes.POINTER(c_float))
        return np.ctypeslib.as_array(pixels, (size, size, 4))[..., :3].copy()


def measure(light, boxes, probes, **options):
    ospray = Ospray()
    world = ospray.world(ospray.new("Light", b"welkin", **light), boxes)
    seen = [ospray.render(world, *probe, **options).mean((0, 1)) for probe in probes]
    assert not ospray.errors
    return seen
