"""Welkin for Blender: a panel in the World tab that drives a sky image and a sun lamp."""

import bpy

from . import live, panel, pictures, properties

_SETTINGS = properties.settings_class(live.on_edit)


def register() -> None:
    for kind in (_SETTINGS, *panel.CLASSES):
        bpy.utils.register_class(kind)
    bpy.types.World.welkin = bpy.props.PointerProperty(type=_SETTINGS)
    for event, handler in live.HANDLERS.items():
        getattr(bpy.app.handlers, event).append(handler)


def unregister() -> None:
    pictures.cancel_packing()
    if hasattr(bpy.data, "images"):
        pictures.pack()
    for event, handler in live.HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
    del bpy.types.World.welkin
    for kind in (*panel.CLASSES, _SETTINGS):
        bpy.utils.unregister_class(kind)
