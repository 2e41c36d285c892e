"""What everything is drawn on."""

from functools import lru_cache
from typing import Any, Literal

import numpy as np
import pygame
from numpy.typing import NDArray

from rce_sim.arrays import Ints
from rce_sim.render.paint import sprites
from rce_sim.render.paint.colors import channels
from rce_sim.render.paint.text import Font, rendered

Position = tuple[float, float]
Align = Literal["left", "center", "right"]
Coverage = NDArray[np.uint32]  # 0 to 256
PaletteNumbers = NDArray[np.unsignedinteger[Any]]
FULL = 256
_SDL_PALETTE = 256  # colors; SDL looks these up in half the time that numpy takes


class Board:
    """Sprites, boxes and text on any surface. All of it respects the surface's clip."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface, self.rect = surface, surface.get_rect()
        self.width, self.height = self.rect.size

    def shows(self, rect: pygame.Rect) -> bool:
        """Whether anything that is drawn there would be within the clip."""
        return self.surface.get_clip().colliderect(rect)

    def paste(self, picture: pygame.Surface, corner: Position, opacity: float = 1) -> None:
        if opacity > 0:
            picture.set_alpha(round(255 * min(opacity, 1)))
            self.surface.blit(picture, corner)

    def stamp(self, picture: pygame.Surface, center: Position, opacity: float = 1) -> None:
        """Paste a sprite with its middle on the pixel that holds `center`."""
        (x, y), (width, height) = center, picture.get_size()
        if -width < x < self.width + width and -height < y < self.height + height:
            self.paste(picture, (x // 1 - width // 2, y // 1 - height // 2), opacity)

    def box(
        self,
        rect: pygame.Rect,
        radius: int,
        fill: int | None,
        stroke: int | None = None,
        width: int = 0,
        opacity: float = 1,
    ) -> None:
        if rect.width > 0 and rect.height > 0:
            self.paste(sprites.box(rect.size, radius, fill, stroke, width), rect.topleft, opacity)

    def text(
        self,
        text: str,
        font: Font,
        color: int,
        at: Position,
        align: Align = "left",
        opacity: float = 1,
    ) -> int:
        """Write a line whose capitals are centered on `at`'s height. Returns its width."""
        width = font.width(text)
        left = at[0] - {"left": 0, "center": width / 2, "right": width}[align]
        self.paste(
            rendered(font, text, color), (round(left), round(at[1]) - font.middle()), opacity
        )
        return width


class _Memory:
    """Lends a surface's pixels to numpy. pygame's own views lock the surface against blits."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._keep_alive = surface
        self.__array_interface__ = {
            "version": 3,
            "data": (surface._pixels_address, False),
            "shape": surface.get_size()[::-1],
            "strides": (surface.get_pitch(), 4),
            "typestr": np.dtype(np.uint32).str,
        }


class Canvas(Board):
    """Opaque pixels that numpy can draw on too."""

    def __init__(self, size: tuple[int, int], color: int = 0) -> None:
        opaque = (0xFF0000, 0xFF00, 0xFF, 0)
        super().__init__(pygame.Surface((max(1, size[0]), max(1, size[1])), 0, 32, opaque))
        self.pixels: sprites.Pixels = np.asarray(_Memory(self.surface))
        self.flat = self.pixels.reshape(-1)
        if color:
            self.fill(color)

    def copy_from(self, other: "Canvas") -> None:
        """Take over another canvas's pixels, within the clip."""
        clip = self.surface.get_clip()
        area = np.s_[clip.top : clip.bottom, clip.left : clip.right]
        self.pixels[area] = other.pixels[area]

    def fill(self, color: int, rect: pygame.Rect | None = None) -> None:
        area = self.rect if rect is None else self.rect.clip(rect)
        self.pixels[area.top : area.bottom, area.left : area.right] = color

    def fill_from_palette(self, numbers: PaletteNumbers, palette: sprites.Pixels) -> None:
        """Give every pixel the color that its number has in the palette."""
        if len(palette) > _SDL_PALETTE:
            palette.take(numbers, out=self.pixels, mode="wrap")
            return
        picture = pygame.image.frombuffer(
            numbers.astype(np.uint8, copy=False).data, self.rect.size, "P"
        )
        picture.set_palette(_sdl_palette(palette.tobytes()))
        self.surface.blit(picture, (0, 0))

    def blend(self, indexes: Ints, coverage: Coverage, color: int) -> None:
        """Mix a color into some pixels. Where an index repeats, its last coverage counts."""
        self.flat[indexes] = blended(self.flat.take(indexes), coverage, color)

    def blend_crossing(self, indexes: Ints, coverage: Coverage, color: int) -> None:
        """`blend` for strokes that cross. Where an index repeats, the strongest coverage counts."""
        strongest = np.empty(self.flat.size, np.uint32)
        strongest[indexes] = 0
        np.maximum.at(strongest, indexes, coverage)
        self.blend(indexes, strongest[indexes], color)


@lru_cache(maxsize=8)
def _sdl_palette(colors: bytes) -> list[tuple[int, int, int]]:
    return [channels(color) for color in np.frombuffer(colors, np.uint32).tolist()]


def faded(coverage: Coverage, opacity: float) -> Coverage:
    return coverage * np.uint32(round(opacity * FULL)) >> np.uint32(8)


def blended(under: sprites.Pixels, coverage: Coverage, color: int) -> sprites.Pixels:
    """Pixels with a color mixed in.

    Red and blue are mixed in one multiplication: each has eight spare bits above it.
    """
    rest = FULL - coverage
    red_blue = (under & 0xFF00FF) * rest
    red_blue += coverage * (color & 0xFF00FF)
    green = (under & 0xFF00) * rest
    green += coverage * (color & 0xFF00)
    red_blue &= 0xFF00FF00
    green &= 0xFF0000
    red_blue |= green
    red_blue >>= 8
    return red_blue
