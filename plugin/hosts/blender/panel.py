"""The World tab's panel, and its operators."""

import textwrap
from typing import Any

import bpy
from bpy import props

from . import live, properties, welkin
from .welkin import Parameter


def _load(operator: Any, context: Any, name: str) -> set[str]:
    settings = context.scene.world.welkin
    try:
        with live.paused():
            if name.lower().endswith((".epw", ".wea")):
                settings.model, settings.weather = properties.TABLE["weather"].models[0], name
            else:
                sky = welkin.Sky(name)
                properties.take_values(settings, sky.values)
                properties.take_time(settings, sky)
    except welkin.Error as error:
        operator.report({"ERROR"}, str(error))
        return {"CANCELLED"}
    settings.enabled = True
    return {"FINISHED"}


class _OnWorld:
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.scene.world is not None


class UsePreset(_OnWorld, bpy.types.Operator):
    """Start from a built-in sky"""

    bl_idname, bl_label = "welkin.use_preset", "Preset"
    __annotations__ = {
        "name": props.EnumProperty(
            items=[(name, name.replace("-", " ").title(), "") for name in welkin.presets()]
        )
    }

    def execute(self, context: Any) -> set[str]:
        return _load(self, context, f"builtin:{self.name}")


class OpenPreset(_OnWorld, bpy.types.Operator):
    """Open a preset, a weather file, a map, or an EXR that Welkin baked"""

    bl_idname, bl_label = "welkin.open_preset", "Open Preset"
    __annotations__ = {"filepath": props.StringProperty(subtype="FILE_PATH")}

    def invoke(self, context: Any, _event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        return _load(self, context, bpy.path.abspath(self.filepath))


def _row(layout: Any, settings: Any, parameter: Parameter) -> None:
    row = layout.row(align=True)
    number, switch = row.row(align=True), properties.word_switch(parameter)
    number.prop(settings, parameter.name)
    if switch:
        number.enabled = not getattr(settings, switch)
        row.prop(settings, switch, toggle=True)


def _grouped_rows(layout: Any, settings: Any, parameters: list[Parameter]) -> None:
    depth = properties.TABLE["aerosol_depth"]
    for group in dict.fromkeys(parameter.group for parameter in properties.TABLE.values()):
        if members := [parameter for parameter in parameters if parameter.group == group]:
            layout.label(text=properties.label(group))
        if group == depth.group and settings.model in depth.models:
            layout.prop(settings, "use_aerosol_depth")
        for parameter in members:
            _row(layout, settings, parameter)


class SkyPanel(bpy.types.Panel):
    bl_idname, bl_label = "WORLD_PT_welkin", "Welkin Sky"
    bl_space_type, bl_region_type, bl_context = "PROPERTIES", "WINDOW", "world"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.scene.world is not None

    def draw_header(self, context: Any) -> None:
        self.layout.prop(context.scene.world.welkin, "enabled", text="")

    def draw(self, context: Any) -> None:
        layout, settings = self.layout, context.scene.world.welkin
        row = layout.row(align=True)
        row.operator_menu_enum(UsePreset.bl_idname, "name", text="Presets")
        row.operator(OpenPreset.bl_idname, text="", icon="FILEBROWSER")
        for index, line in enumerate(textwrap.wrap(settings.message, 48)):
            layout.label(text=line, icon="BLANK1" if index else "ERROR")
        layout.use_property_split = True
        model, *others = properties.in_use(settings)
        _row(layout, settings, model)
        if settings.model in properties.TABLE["latitude"].models and not properties.uses_weather(settings):
            layout.prop(settings, "use_time")
        if properties.uses_time(settings):
            layout.prop(settings, "date")
            layout.prop(settings, "hour")
            if not properties.uses_weather(settings):
                layout.prop(settings, "zone")
        for parameter in others:
            if parameter.simple:
                _row(layout, settings, parameter)
        header, more = layout.panel("welkin_more", default_closed=True)
        header.label(text="More")
        if more:
            _grouped_rows(more, settings, [parameter for parameter in others if not parameter.simple])
            more.prop(settings, "resolution")


CLASSES = [UsePreset, OpenPreset, SkyPanel]
