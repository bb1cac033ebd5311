"""Prints the mean RGB of each scene text on standard input, lit by the bundle in the current directory.

A program of its own, because pyluxcore needs its allocator to be loaded before anything else.
"""

import array
import json
import os
import sys
import time

import pyluxcore as lux

SETTINGS = """renderengine.type = PATHCPU
sampler.type = SOBOL
sampler.sobol.adaptive.strength = 0
path.pathdepth.total = 7
path.pathdepth.diffuse = 7
film.width = 32
film.height = 32
batch.haltspp = 64"""


def render(text):
    description, settings, scene = lux.Properties("sky.scn"), lux.Properties(), lux.Scene()
    description.SetFromString(text)
    scene.Parse(description)
    settings.SetFromString(SETTINGS)
    config = lux.RenderConfig(settings, scene)
    session = lux.RenderSession(config)
    session.Start()
    while not session.HasDone():
        time.sleep(0.02)
        session.UpdateStats()
    session.Stop()
    pixels = array.array("f", [0] * (32 * 32 * 3))
    session.GetFilm().GetOutputFloat(lux.FilmOutputType.RGB, pixels)
    return [sum(pixels[channel::3]) / (32 * 32) for channel in range(3)]


lux.Init(lambda _: None)
print(json.dumps([render(text) for text in json.load(sys.stdin)]), flush=True)
os._exit(0)  # it aborts in an orderly shutdown
