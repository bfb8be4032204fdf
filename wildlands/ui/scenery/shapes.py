"""The geometry of a picture's shapes.

A shape is known by how far each point is outside its edge, which is below 0 for a point inside. So one rule gives any
shape a smooth, a blurred or a ragged edge, at any size.
"""

import numpy as np

from wildlands.content.kinds.pictures import HEIGHT, Layer
from wildlands.core.grid.points import Floats

Bounds = tuple[float, float, float, float]  # left, top, right and bottom

_TINY = 1e-6


def bounds_of(layer: Layer) -> Bounds:
    """Returns the least rectangle that holds a layer's shape."""
    if layer.oval:
        x, y, across, down = layer.oval
        return x - across, y - down, x + across, y + down
    numbers = layer.box or layer.specks or layer.mirror or layer.polygon or layer.line or layer.ridge
    assert numbers
    xs, ys = numbers[::2], numbers[1::2]
    return min(xs), min(ys), max(xs), HEIGHT if layer.ridge else max(ys)


def outside(layer: Layer, xs: Floats, ys: Floats) -> Floats:
    """Returns how far each point is outside a layer's shape. `xs` is a row, and `ys` a column."""
    if layer.oval:
        return _outside_oval(layer.oval, xs, ys)
    if layer.line:
        return _from_path(np.reshape(layer.line, (-1, 2)), xs, ys) - layer.width / 2
    if layer.polygon:
        return _outside_polygon(np.reshape(layer.polygon, (-1, 2)), xs, ys)
    if layer.ridge:
        return np.asarray(np.interp(xs, layer.ridge[::2], layer.ridge[1::2]) - ys)
    left, top, right, bottom = bounds_of(layer)
    return np.asarray(np.maximum(np.maximum(left - xs, xs - right), np.maximum(top - ys, ys - bottom)))


def _outside_oval(oval: Bounds, xs: Floats, ys: Floats) -> Floats:
    x, y, across, down = oval
    radii = np.hypot((xs - x) / max(across, _TINY), (ys - y) / max(down, _TINY))
    return np.asarray((radii - 1) * min(across, down))


def _from_path(points: Floats, xs: Floats, ys: Floats) -> Floats:
    """Returns the distance to the nearest segment. The arrays in here are indexed [segment, y, x]."""
    start_x, start_y = points[:-1].T[..., None, None]
    run, rise = np.diff(points, axis=0).T[..., None, None]
    along = ((xs - start_x) * run + (ys - start_y) * rise) / (run * run + rise * rise + _TINY)
    along = along.clip(0, 1)
    squares = (xs - start_x - along * run) ** 2 + (ys - start_y - along * rise) ** 2
    return np.asarray(np.sqrt(squares.min(axis=0)))


def _outside_polygon(corners: Floats, xs: Floats, ys: Floats) -> Floats:
    """A point is inside if a ray from it to the right crosses the outline an odd number of times."""
    outline = np.vstack([corners, corners[:1]])
    start_x, start_y = outline[:-1].T[..., None, None]
    end_x, end_y = outline[1:].T[..., None, None]
    spans_the_row = (start_y > ys) != (end_y > ys)
    crossing_x = start_x + (ys - start_y) * (end_x - start_x) / np.where(spans_the_row, end_y - start_y, 1)
    is_inside = (spans_the_row & (xs < crossing_x)).sum(axis=0) % 2 == 1
    apart = _from_path(outline, xs, ys)
    return np.where(is_inside, -apart, apart)
