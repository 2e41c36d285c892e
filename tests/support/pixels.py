"""Frames as arrays, from a scene or from a file."""

import av
import numpy as np
from av.video.reformatter import Interpolation

from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.renderer import Renderer


def picture(scene, renderer=None):
    renderer = renderer or Renderer()
    renderer.draw(scene)
    return renderer.frame.pixels & np.uint32(0xFFFFFF)


def painted(painter, scene):
    """The frame of a window's own painter, with all that it has kept."""
    painter.update(scene)
    canvas = Canvas(scene.size)
    painter.paste(canvas.surface, canvas.rect)
    return canvas.pixels & np.uint32(0xFFFFFF)


def decode(path):
    exactly = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
    with av.open(path) as container:
        frames = container.decode(video=0)
        return [
            f.to_ndarray(format="rgb24", interpolation=exactly).astype(np.int16) for f in frames
        ]
