"""Thousands of small sprites, of which the first so many are lit.

Each pixel belongs to one mark, the earliest that touches it. Lighting or dimming marks then only
rewrites their own pixels, in either direction and with no residue.
"""

from collections.abc import Sequence

import numpy as np
import pygame

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.sprites import Pixels, surface_of

# Pictures and their corners' x and y. A tuple for each mark would keep the garbage collector busy.
_Batch = tuple[list[pygame.Surface], list[int], list[int]]


def within(positions: Floats, size: tuple[int, int], margin: int = 0) -> Bools:
    """Which positions lie in a rectangle of this size, or at most `margin` outside it."""
    x, y = positions.T
    inside: Bools = (
        (x >= -margin) & (x < size[0] + margin) & (y >= -margin) & (y < size[1] + margin)
    )
    return inside


class ManyMarks:
    def __init__(
        self,
        size: tuple[int, int],
        positions: Floats,
        kinds: Ints,
        sprites: Sequence[Pixels],
        unlit: float,
        retired: "Marks | None" = None,
    ) -> None:
        """`kinds` picks each mark's sprite, and `unlit` is its opacity until it is lit.

        A `retired` layer gives up its memory: fresh pages cost more than all the rest.
        """
        half = max((len(sprite) // 2 for sprite in sprites), default=0)
        # A border spares the clipping of marks that straddle an edge.
        width, height = size[0] + 4 * half, size[1] + 4 * half
        visible = np.flatnonzero(within(positions, size, half))
        x, y = (np.floor(positions[visible]).astype(np.intp) + 2 * half).T
        middles = y * width + x

        atlas = np.zeros((max(1, len(sprites)), (2 * half + 1) ** 2), np.uint32)
        for kind, sprite in enumerate(sprites):
            middle = slice(half - len(sprite) // 2, half + len(sprite) // 2 + 1)
            atlas[kind].reshape(2 * half + 1, -1)[middle, middle] = sprite
        axis = np.arange(-half, half + 1)
        used = np.flatnonzero((atlas >> 24 > 0).any(axis=0))
        colors = atlas[:, used][kinds[visible]]
        marks, spots = np.nonzero(colors >> 24 > 0)
        indexes = middles[marks] + (axis[:, None] * width + axis).ravel()[used][spots]
        colors = colors[marks, spots]

        # Where an index repeats the last value stays, so write from the weakest claim up:
        # later marks before earlier ones, and faint fringes before solid pixels.
        claims = np.arange(len(indexes), dtype=np.int32)[::-1]
        solid = claims[(colors >> 24 >= 128)[::-1]]
        if isinstance(retired, ManyMarks) and retired._flat.size == width * height:
            self._flat: Pixels = retired._flat
            self._flat[retired._indexes] = 0
        else:
            self._flat = np.zeros(width * height, np.uint32)
        winner = self._flat.view(np.int32)  # every pixel written here gets its color below
        winner[indexes[claims]] = claims
        winner[indexes[solid]] = solid
        kept = np.flatnonzero(winner[indexes] == claims[::-1])
        self._indexes: Ints = indexes[kept]
        self._owners = visible[marks[kept]]
        self._lit = colors[kept]
        self._unlit = _dimmed(self._lit, unlit)

        pixels = self._flat.reshape(height, width)
        self._flat[self._indexes] = self._unlit
        self._lit_pixels = 0
        self._surface = surface_of(pixels).subsurface((2 * half, 2 * half, *size))

    def draw(self, canvas: Canvas, count: int, opacity: float = 1) -> None:
        """With the first `count` marks lit."""
        was, now = self._lit_pixels, int(self._owners.searchsorted(count))
        changed = slice(min(was, now), max(was, now))
        self._flat[self._indexes[changed]] = (self._lit if now > was else self._unlit)[changed]
        self._lit_pixels = now
        canvas.paste(self._surface, (0, 0), opacity)


class FewMarks:
    """Marks that are pasted one by one. That needs no layer, so a camera's move costs little."""

    def __init__(
        self,
        size: tuple[int, int],
        positions: Floats,
        kinds: Ints,
        sprites: Sequence[Pixels],
        unlit: float,
    ) -> None:
        halves = np.array([len(sprite) // 2 for sprite in sprites], np.intp)
        # The last comes first, so that the earliest ends up on top.
        self._marks = np.flatnonzero(within(positions, size, halves.max(initial=0)))[::-1]
        self._kinds = kinds[self._marks]
        self._corners = np.floor(positions[self._marks]).astype(np.intp) - halves[self._kinds, None]
        self._side = 2 * halves.max(initial=0) + 1
        self._sprites = sprites
        self._unlit = unlit
        self._asked: object = None  # what `_batches` are for
        self._batches: list[_Batch] = []

    def draw(self, canvas: Canvas, count: int, opacity: float = 1) -> None:
        """With the first `count` marks lit."""
        clip = canvas.surface.get_clip()
        if self._asked != (clip, count, opacity):
            self._asked = (clip, count, opacity)
            shown = within(self._corners - clip.topleft, clip.size, self._side)
            is_lit = self._marks < count
            self._batches = [self._batch(shown & is_lit, opacity)]
            if self._unlit:
                self._batches.insert(0, self._batch(shown & ~is_lit, opacity * self._unlit))
        for pictures, x, y in self._batches:
            canvas.surface.fblits(zip(pictures, zip(x, y, strict=True), strict=True))

    def _batch(self, chosen: Bools, opacity: float) -> _Batch:
        kinds = self._kinds[chosen].tolist()
        pictures = {kind: surface_of(_dimmed(self._sprites[kind], opacity)) for kind in set(kinds)}
        x, y = self._corners[chosen].T.tolist()
        return [pictures[kind] for kind in kinds], x, y


Marks = ManyMarks | FewMarks


def _dimmed(pixels: Pixels, opacity: float) -> Pixels:
    alpha = ((pixels >> 24) * round(opacity * 256)) >> 8
    return ((alpha << 24) | (pixels & 0xFFFFFF)).astype(np.uint32, copy=False)
