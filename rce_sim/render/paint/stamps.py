"""Many sprites at once, as lists for `Surface.fblits`, which can be kept and drawn again."""

from collections.abc import Sequence

import numpy as np
import pygame

from rce_sim.arrays import Floats, Ints

Stamps = list[tuple[pygame.Surface, list[int]]]  # each sprite, and its top left corner


def stamps(
    pictures: Sequence[pygame.Surface], kinds: Ints, positions: Floats, opacity: float = 1
) -> Stamps:
    """`kinds` picks the picture for each position."""
    halves = np.array([picture.get_width() // 2 for picture in pictures])
    corners = np.floor(positions).astype(np.intp) - halves[kinds, None]
    # Sprites are shared, and whoever pastes one sets its opacity, so these are copies.
    own = [picture.copy() for picture in pictures]
    for picture in own:
        picture.set_alpha(round(255 * opacity))
    return list(zip([own[kind] for kind in kinds.tolist()], corners.tolist(), strict=True))


def stamps_of_one(picture: pygame.Surface, positions: Floats, opacity: float = 1) -> Stamps:
    return stamps([picture], np.zeros(len(positions), np.intp), positions, opacity)


def one_to_a_patch(positions: Floats, side: int) -> Ints:
    """Of positions that share a square of this side, the index of only the first."""
    column, row = (np.floor(positions).astype(np.intp) // side).T
    columns = np.ptp(column) + 1
    first: Ints = np.unique(row * columns + column, return_index=True)[1]
    return first
