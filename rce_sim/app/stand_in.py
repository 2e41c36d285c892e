"""Decides when a scaled picture stands in for the input space. Recordings never have one."""

from rce_sim.view.camera import Camera
from rce_sim.view.scene import Scene

_REST_SECONDS = 0.2  # without a move, after which the exact picture is drawn
_MOST_WORK = 15_000  # samples, or their like, that can be drawn anew in every frame
_NEURON_WORK = 5  # a neuron takes as long to draw as this many samples


class StandIn:
    def __init__(self) -> None:
        self._exact: Scene | None = None  # the last scene that was drawn as it is
        self._camera: Camera | None = None  # of the last frame
        self._seconds_left = 0.0

    @property
    def is_shown(self) -> bool:
        """Whether the last frame was a scaled picture."""
        return self._exact is not None and self._exact.camera != self._camera

    def update(self, elapsed: float) -> None:
        self._seconds_left -= elapsed

    def camera_for(self, scene: Scene) -> Camera | None:
        """The camera whose picture is to be scaled for this frame, if any."""
        if scene.camera != self._camera:
            self._camera = scene.camera
            self._seconds_left = _REST_SECONDS
        exact = self._exact
        if exact and self._seconds_left > 0 and _is_slow(scene) and _only_moved(exact, scene):
            return exact.camera
        self._exact = scene
        return None


def _is_slow(scene: Scene) -> bool:
    work = 0
    for run in scene.runs:
        work += len(run.data) + _NEURON_WORK * len(run.events.created_at)
        if scene.overlays.new_samples and run.data.test:
            work += len(run.data.test.samples)
    return work > _MOST_WORK


def _only_moved(before: Scene, after: Scene) -> bool:
    """Whether the camera has panned or zoomed over the same picture, without turning."""
    is_same_picture = (before.pacing, before.overlays.output) == (
        after.pacing,
        after.overlays.output,
    )
    is_same_side = before.camera.plane == after.camera.plane and not after.camera.plane.hub
    return is_same_picture and is_same_side and before.camera != after.camera
