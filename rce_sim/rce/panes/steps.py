"""Where discs begin and end, along a canvas's rows laid end to end.

Between two such steps every pixel is covered by the same discs, so a picture can be filled a
stretch at a time. Each step is packed into one integer, since those are far quicker to sort.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rce_sim.arrays import Bools, Ints
from rce_sim.render.paint.canvas import PaletteNumbers

# A step's code holds, from the highest bits down: its pixel, whether it is an end, and its disc.
_PIXEL_SHIFT, _END_SHIFT = 32, 31
_DISC_MASK = (1 << _END_SHIFT) - 1
# A switch holds its pixel, and below that the bit of the layer that it turns on or off.
_SWITCH_SHIFT = 16
_LAYER_MASK = (1 << _SWITCH_SHIFT) - 1


def step_codes(begins: Ints, ends: Ints, discs: Ints) -> Ints:
    """Two codes for each span of a disc. On one pixel, beginnings sort before ends."""
    begin_codes = begins << _PIXEL_SHIFT | discs
    end_codes = ends << _PIXEL_SHIFT | 1 << _END_SHIFT | discs
    return np.concatenate([begin_codes, end_codes])


class Steps(NamedTuple):
    indexes: Ints  # into `Canvas.flat`, rising
    signs: Ints  # 1 where a disc begins, and -1 where it ends
    discs: Ints

    @classmethod
    def of(cls, codes: Ints) -> "Steps":
        codes = np.sort(codes)
        is_end = codes >> _END_SHIFT & 1
        return cls(codes >> _PIXEL_SHIFT, 1 - 2 * is_end, codes & _DISC_MASK)

    def switches(self, is_on: Bools, bit: int) -> Ints:
        """The steps that turn a layer on or off, given whether it is on after each."""
        was_on = np.concatenate([[False], is_on])[:-1]
        changes = np.flatnonzero(is_on != was_on)
        return self.indexes[changes] << _SWITCH_SHIFT | bit

    def tally(self, after_each: Ints | NDArray[np.int32], pixels: int) -> NDArray[np.int32]:
        """A count for every pixel, from what it is after each step."""
        counts = np.concatenate([[0], after_each], dtype=np.int32)
        return counts.repeat(_stretch_lengths(self.indexes, pixels))


def layers_from(switches: Ints, pixels: int, combinations: int) -> PaletteNumbers:
    """For every pixel, the bits of the layers that are on there; in one byte if they fit."""
    switches = np.sort(switches)
    flips = np.append(0, switches & _LAYER_MASK)
    stretches = np.bitwise_xor.accumulate(flips).astype(np.min_scalar_type(combinations - 1))
    return stretches.repeat(_stretch_lengths(switches >> _SWITCH_SHIFT, pixels))


def _stretch_lengths(cuts: Ints, pixels: int) -> Ints:
    """Of the stretches before, between and after some rising indexes."""
    return np.diff(cuts, prepend=0, append=pixels)
