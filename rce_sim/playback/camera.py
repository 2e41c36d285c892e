"""Which part of the input space is in view. Both axes share one scale, so circles are round."""

from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.log.run import Run

_FINEST = 1e-11  # of a coordinate's size: floats still tell pixels apart there


class Camera(NamedTuple):
    """A center, and the half-width and half-height that must at least be visible."""

    x: float
    y: float
    half_width: float
    half_height: float

    def including(self, points: Floats) -> "Camera":
        """Widened, if need be, until the points lie well inside."""
        reach = 1.1 * np.abs(on_plane(points) - (self.x, self.y)).max(axis=0)
        return Camera(self.x, self.y, *np.maximum(reach, self[2:]).tolist())

    def zoomed(self, factor: float, about: tuple[float, float], home: "Camera") -> "Camera":
        """Closer by `factor`, with the point `about` staying where it is on screen."""
        size, home_size = max(self[2:]), max(home[2:])
        finest = max(home_size * 1e-9, max(map(abs, about)) * _FINEST)
        shrink = min(max(size / factor, min(size, finest)), max(size, 30 * home_size)) / size
        x, y = (
            point + (middle - point) * shrink for point, middle in zip(about, self, strict=False)
        )
        return Camera(x, y, self.half_width * shrink, self.half_height * shrink)


def on_plane(points: Floats) -> Floats:
    """The first two features. With only one, the points lie on a line."""
    return points[:, :2] if points.shape[1] > 1 else np.pad(points, ((0, 0), (0, 1)))


def fit(run: Run, *others: Run) -> Camera:
    """All samples, and the learned circles as far as that leaves the samples large."""
    if not len(run.data):
        return Camera(0, 0, 6, 6)
    networks = [each.network for each in (run, *others)]
    points, centers = on_plane(run.data.points), on_plane(np.vstack([n.centers for n in networks]))
    radii = np.concatenate([network.radii for network in networks])[:, None]
    low, high = points.min(axis=0), points.max(axis=0)
    extent = (high - low).max() or 4 * radii.max(initial=0) or 1
    room = extent * (0.3 if len(run.data) < 500 else 0.05)
    low = np.vstack([low, centers - np.minimum(radii, room)]).min(axis=0)
    high = np.vstack([high, centers + np.minimum(radii, room)]).max(axis=0)
    middle = (low + high) / 2
    half = np.maximum((high - low) / 2 + 0.02 * extent, np.abs(middle).max() * _FINEST + 1e-290)
    return Camera(*middle.tolist(), *half.tolist())


class View(NamedTuple):
    """A camera fitted to pixels: the point (x, y) is drawn at (left, top)."""

    x: float
    y: float
    left: float
    top: float
    scale: float

    @classmethod
    def of(cls, camera: Camera, left: float, top: float, width: float, height: float) -> "View":
        scale = min(width / camera.half_width, height / camera.half_height) / 2
        return cls(camera.x, camera.y, left + width / 2, top + height / 2, scale)

    def to_pixels(self, points: Floats) -> Floats:
        offsets = on_plane(points) - (self.x, self.y)
        pixels: Floats = offsets * (self.scale, -self.scale) + (self.left, self.top)
        return pixels

    def to_point(self, left: float, top: float) -> tuple[float, float]:
        return self.x + (left - self.left) / self.scale, self.y - (top - self.top) / self.scale

    def to_length(self, lengths: Floats) -> Floats:
        """In pixels, and no longer than is safe to square."""
        return np.minimum(lengths, 1e15 / self.scale) * self.scale
