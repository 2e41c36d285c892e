"""RGB frames to BT.709 YUV 4:2:0, converting only the tiles that changed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray
from pygame import Rect

from rce_sim.render.paint.sprites import Pixels

Picture = NDArray[np.uint8]  # the Y plane's rows, then those of U and V, two to a row

_BAND = 72  # rows
_COLUMN = 64  # tiles are multiples of this wide, so that few scalers have to be set up


def rgb_to_yuv(scaler: VideoReformatter, frame: av.VideoFrame) -> av.VideoFrame:
    return scaler.reformat(
        frame,
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        interpolation="AREA",  # each color sample from its own four pixels: tiles have no seams
        threads=1,
    )


class YuvConverter:
    def __init__(self, size: tuple[int, int]) -> None:
        self._width, self._height = size
        self._shown = np.zeros(size[::-1], np.uint32)
        self._picture: Picture = np.zeros((self._height * 3 // 2, self._width), np.uint8)
        self._scalers: defaultdict[tuple[int, ...], VideoReformatter] = defaultdict(
            VideoReformatter
        )
        self._first = True

    def convert(self, pixels: Pixels, redrawn: Sequence[Rect]) -> Picture:
        """The frame as YUV. A picture that was handed out is never written to again."""
        tiles = [
            tile
            for top in range(0, self._height, _BAND)
            for tile in self._changed(pixels, top, redrawn)
        ]
        self._first = False
        if tiles:
            self._picture = self._picture.copy()
        for tile in tiles:
            self._convert_tile(pixels, tile)
        return self._picture

    def _changed(self, pixels: Pixels, top: int, redrawn: Sequence[Rect]) -> list[Rect]:
        band = Rect(0, top, self._width, min(_BAND, self._height - top))
        if self._first:
            return [band]
        tiles = []
        for rect in redrawn:
            if part := band.clip(rect):
                area = np.s_[part.top : part.bottom, part.left : part.right]
                columns = np.flatnonzero((pixels[area] != self._shown[area]).any(axis=0))
                if len(columns):
                    left = (part.left + columns.item(0)) // _COLUMN * _COLUMN
                    right = ((part.left + columns.item(-1)) // _COLUMN + 1) * _COLUMN
                    tiles.append(band.clip(left, top, right - left, _BAND))
        return tiles

    def _convert_tile(self, pixels: Pixels, tile: Rect) -> None:
        area = np.s_[tile.top : tile.bottom, tile.left : tile.right]
        self._shown[area] = source = pixels[area]
        frame = av.VideoFrame.from_numpy_buffer(source[:, :, None].view(np.uint8), format="bgra")
        converted = rgb_to_yuv(self._scalers[tile.size], frame)
        chroma = self._picture[self._height :].reshape(2, self._height // 2, self._width // 2)
        halved = np.s_[tile.top // 2 : tile.bottom // 2, tile.left // 2 : tile.right // 2]
        targets = (self._picture[area], chroma[0][halved], chroma[1][halved])
        for target, plane in zip(targets, converted.planes, strict=True):
            rows = np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size)
            target[:] = rows[: plane.height, : plane.width]
