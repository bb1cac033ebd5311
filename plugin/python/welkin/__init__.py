"""A physically based sun and sky light.

>>> sky = welkin.Sky("golden-hour", turbidity=3)
>>> sky.radiance([0, 1, 1])
"""

from ._native import Error
from ._native import core as _core
from ._parameters import Parameter, Takes, Value, parameters, presets
from ._sky import Aerial, Samples, Sky, Sun

__all__ = [
    "Aerial",
    "Error",
    "Parameter",
    "Samples",
    "Sky",
    "Sun",
    "Takes",
    "Value",
    "parameters",
    "presets",
    "set_threads",
]
__version__: str = _core.version().decode()


def set_threads(count: int) -> None:
    """The most threads that one call uses; 0, the default, is all."""
    _core.set_threads(count)
