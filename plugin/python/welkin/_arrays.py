"""NumPy arrays as the batch calls' arguments.

Vectors are arrays of shape (..., 3). Those of float32 are read in place, whether they are stored as triples
or as three planes; anything else is converted first. Results are stored as planes.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Error, Vectors

Floats = NDArray[np.float32]
Shape = tuple[int, ...]


def _as_planes(array: Floats) -> Floats:
    return array.transpose(-1, *range(array.ndim - 1))


def address(array: Floats) -> int:
    return array.ctypes.data


def shared_shape(first: Shape, second: Shape) -> Shape:
    try:
        return first if first == second else np.broadcast_shapes(first, second)
    except ValueError:
        raise Error(f"the arguments hold {first} and {second} items, which do not broadcast") from None


def vectors(given: ArrayLike, name: str) -> Floats:
    array = np.asarray(given, np.float32)
    if array.shape[-1:] != (3,):
        raise Error(f"{name} must have the shape (..., 3), not {array.shape}")
    in_place = array.flags.aligned and (array.flags.c_contiguous or array[..., 0].flags.c_contiguous)
    return array if in_place else array.copy(order="C")


def spread(array: Floats, shape: Shape) -> Floats:
    """Vectors, repeated to fill a shape."""
    return array if array.shape[:-1] == shape else np.broadcast_to(array, (*shape, 3)).copy(order="C")


def with_normals(shape: Shape, normals: ArrayLike | None) -> tuple[Shape, Floats | None]:
    if normals is None:
        return shape, None
    sides = vectors(normals, "normals")
    shape = shared_shape(shape, sides.shape[:-1])
    return shape, spread(sides, shape)


def texels(given: object) -> Floats:
    """Without any alpha."""
    array = np.asarray(given, np.float32)
    if array.ndim != 3 or array.shape[2] not in (3, 4):
        raise Error(f"map must be a path, or have the shape (height, width, 3 or 4), not {array.shape}")
    return numbers(array[..., :3], (*array.shape[:2], 3))


def pointers(array: Floats | None) -> object:
    """Valid while the array lives."""
    if array is None:
        return None
    first, step = address(array), array.strides[-1]
    return Vectors(first, first + step, first + 2 * step)


def _filling(given: ArrayLike, shape: Shape) -> Floats:
    array = np.asarray(given, np.float32)
    return array if array.shape == shape else np.broadcast_to(array, shape)


def numbers(given: ArrayLike, shape: Shape) -> Floats:
    array = _filling(given, shape)
    return array if array.flags.c_contiguous and array.flags.aligned else array.copy(order="C")


def planes(given: ArrayLike, shape: Shape) -> Floats:
    """With the last axis first."""
    return numbers(_as_planes(_filling(given, shape)), (shape[-1], *shape[:-1]))


def empty(shape: Shape, channels: int = 3) -> Floats:
    return np.empty((channels, *shape), np.float32).transpose(*range(1, len(shape) + 1), 0)


def output(out: Floats | None, like: Floats) -> Floats:
    if out is None:
        return empty(like.shape[:-1])
    if not (
        out.dtype == np.float32 and out.shape == like.shape and _as_planes(out).flags.carray
    ) or np.may_share_memory(out, like):
        raise Error("out must be an earlier result of the same shape, and not the input")
    return out
