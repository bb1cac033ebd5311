"""A world's Welkin properties, made from the parameter table, and the parameters that they stand for."""

import datetime
import functools
import os
from collections.abc import Callable
from typing import Any

import bpy
from bpy import props
from bpy_extras import anim_utils

from . import welkin
from .welkin import Parameter, Takes

# Blender has its own working space, and the time is edited as a date and an hour that can be keyframed.
TABLE = {
    name: p
    for name, p in welkin.parameters().items()
    if name not in ("description", "color_space", "time", "timezone")
}
# A colour picker is linear, and its far end is this.
_BRIGHTEST_PICK = 10
_table_for = functools.cache(welkin.parameters)


def label(name: str) -> str:
    return name.upper() if name in ("dni", "dhi") else name.replace("_", " ").title().replace("Cie", "CIE")


def word_switch(parameter: Parameter) -> str | None:
    """The switch that puts a word such as `auto` in the place of a number."""
    return f"{parameter.name}_{parameter.words[0]}" if parameter.takes and parameter.words else None


def _property(p: Parameter, update: Callable[..., None]) -> Any:
    common = {
        "name": label(p.name),
        "description": p.help + (f" ({p.unit})" if p.unit else ""),
        "update": update,
    }
    if not p.takes:
        return props.EnumProperty(
            items=[(word, label(word), "") for word in p.words], default=p.default, **common
        )
    if p.takes & Takes.PATH:
        relative = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
        return props.StringProperty(subtype="FILE_PATH", options=relative, **common)
    if p.takes & Takes.WHOLE_NUMBER:
        return props.IntProperty(min=int(p.minimum), max=int(p.maximum), default=int(p.default), **common)
    low, high = p.slider
    common |= {"min": p.minimum, "max": p.maximum, "soft_min": low}
    if p.takes & Takes.COLOUR:
        return props.FloatVectorProperty(
            subtype="COLOR", default=[p.start] * 3, soft_max=min(high, _BRIGHTEST_PICK), **common
        )
    fine = {"precision": 3, "step": 0.1} if high < 0.5 else {}
    return props.FloatProperty(default=p.start, soft_max=high, **fine, **common)


def settings_class(update: Callable[..., None]) -> type:
    fields = {name: _property(p, update) for name, p in TABLE.items()}
    for p in TABLE.values():
        if switch := word_switch(p):
            # A file from Welkin 0.1 has a gain but no switch for it, and its gain must count.
            is_on = p.default == p.words[0] and p.name != "gain"
            fields[switch] = props.BoolProperty(name=label(p.words[0]), default=is_on, update=update)
    fields |= {
        "enabled": props.BoolProperty(
            name="Welkin Sky", description="Light the scene with this sky", options=set(), update=update
        ),
        "use_aerosol_depth": props.BoolProperty(
            name="Haze by Depth",
            description="Give the aerosol's depth in place of the turbidity",
            update=update,
        ),
        "use_time": props.BoolProperty(
            name="Place and Time", description="Place the sun by a site and its clock", update=update
        ),
        "date": props.StringProperty(
            name="Date", description="Year-month-day", default="2026-06-21", update=update
        ),
        "hour": props.FloatProperty(
            name="Hour",
            description="Past 24 it runs into the following days",
            default=15,
            soft_min=0,
            soft_max=24,
            min=-1e5,
            max=1e5,
            update=update,
        ),
        "zone": props.StringProperty(
            name="Time Zone",
            description="Such as Europe/Berlin or +02:00",
            default="Europe/London",
            update=update,
        ),
        "resolution": props.IntProperty(
            name="Resolution",
            description="The width of the sky's image",
            default=1024,
            min=64,
            max=8192,
            options=set(),
            update=update,
        ),
        "message": props.StringProperty(),
    }
    return type("WelkinSettings", (bpy.types.PropertyGroup,), {"__annotations__": fields})


def uses_weather(settings: Any) -> bool:
    return bool(settings.model in TABLE["weather"].models and settings.weather)


def uses_time(settings: Any) -> bool:
    return settings.model in TABLE["latitude"].models and (settings.use_time or uses_weather(settings))


def in_use(settings: Any) -> list[Parameter]:
    """Those of the model, without the alternatives to what the panel's switches have chosen."""
    by_depth = settings.use_aerosol_depth and settings.model in TABLE["aerosol_depth"].models
    chosen = {"time": uses_time(settings), "weather": uses_weather(settings), "aerosol_depth": by_depth}
    # The panel has no place of its own beside a weather file's.
    has_place = chosen["time"] and not chosen["weather"]
    return [
        p
        for p in TABLE.values()
        if settings.model in p.models
        and not any(chosen.get(other) for other in p.displaces)
        and (has_place or not p.takes & Takes.COORDINATE)
        and (by_depth or p.name != "aerosol_depth")
    ]


def _time_values(settings: Any) -> dict[str, welkin.Value]:
    try:
        local = datetime.datetime.combine(datetime.date.fromisoformat(settings.date.strip()), datetime.time())
        time = (local + datetime.timedelta(seconds=round(3600 * settings.hour, 2))).isoformat()
    except (ValueError, OverflowError):
        raise welkin.Error(
            f"the date must be year-month-day, such as 2026-06-21, not {settings.date!r}"
        ) from None
    if uses_weather(settings):
        return {"time": time}
    if not (zone := settings.zone.strip()):
        raise welkin.Error("the time needs a zone, such as Europe/Berlin or +02:00")
    return {"time": time, "timezone": zone} if zone[:1].isalpha() else {"time": time + zone}


def values_of(settings: Any) -> dict[str, welkin.Value]:
    values = _time_values(settings) if uses_time(settings) else {}
    ranges = _table_for(settings.model)
    for p in in_use(settings):
        value, switch = getattr(settings, p.name), word_switch(p)
        if switch and getattr(settings, switch):
            value = p.words[0]
        elif p.takes & Takes.PATH:
            value = bpy.path.abspath(value, library=settings.id_data.original.library) if value else None
        elif p.takes & Takes.COLOUR:
            value = list(value)
        elif p.takes:
            value = min(max(value, ranges[p.name].minimum), ranges[p.name].maximum)
        values[p.name] = value
    return values


def keep_animated_exposure(world: Any, settings: Any) -> None:
    """In a file of version 0.1, keys or a driver on the exposure overrule its Auto switch. `settings` are the
    world's, or their evaluated copy."""
    if not (animation := world.animation_data):
        return
    curves = list(animation.drivers)
    strips = [strip for track in animation.nla_tracks for strip in track.strips]
    for user in filter(lambda user: user.action, [animation, *strips]):
        if bpy.app.version < (4, 4):
            curves += user.action.fcurves
        elif channels := anim_utils.action_get_channelbag_for_slot(user.action, user.action_slot):
            curves += channels.fcurves
    if any(curve.data_path == "welkin.exposure" for curve in curves):
        world.welkin.exposure_auto = settings.exposure_auto = False


def move_paths(settings: Any, old_file: str, new_file: str) -> None:
    """Keeps // paths on their files, which Blender does only for its own properties."""
    for p in TABLE.values():
        if p.takes & Takes.PATH and (path := getattr(settings, p.name)).startswith("//"):
            target = bpy.path.abspath(path, start=os.path.dirname(old_file))
            setattr(settings, p.name, bpy.path.relpath(target, start=os.path.dirname(new_file)))


def take_values(settings: Any, values: dict[str, str]) -> None:
    """Sets every property from a preset's values."""
    for p in TABLE.values():
        text, switch = values.get(p.name, p.default), word_switch(p)
        if switch:
            setattr(settings, switch, text in p.words)
        if not p.takes or p.takes & Takes.PATH:
            setattr(settings, p.name, text)
        elif text and text not in p.words:
            numbers = [float(number) for number in text.split(",")]
            whole = p.takes & Takes.WHOLE_NUMBER
            setattr(
                settings,
                p.name,
                (numbers * 3)[:3] if p.takes & Takes.COLOUR else int(numbers[0]) if whole else numbers[0],
            )
    settings.use_aerosol_depth, settings.use_time = "aerosol_depth" in values, "time" in values


def take_time(settings: Any, sky: welkin.Sky) -> None:
    time, zone = sky.time, sky.values.get("timezone")
    if time is None:
        return
    if uses_weather(settings):
        # A time with no offset is on the file's clock, as the panel's is.
        on_file = sky.replace(time=time.replace(tzinfo=None), timezone=None).time or time
        time, zone = time.astimezone(on_file.tzinfo), None
    settings.date, settings.hour = time.date().isoformat(), time.hour + time.minute / 60 + time.second / 3600
    settings.zone = zone or time.isoformat(timespec="seconds")[19:]
