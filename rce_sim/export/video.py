"""Frames to an MP4 that plays everywhere: H.264, yuv420p, BT.709, constant rate, faststart."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import av
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from rce_sim.export.yuv import Picture

# Flat pictures that change little need no look-ahead: a fixed quantizer without B-frames is
# both quicker and sharper than the preset's own rate control, for a somewhat larger file.
X264_OPTIONS = {"preset": "veryfast", "qp": "20", "x264-params": "bframes=0:weightp=0:scenecut=0"}
_QUEUED_FRAMES = 8


def write_mp4(path: Path, size: tuple[int, int], fps: int, pictures: Iterable[Picture]) -> None:
    """Encode on a second thread, while `pictures` draws the next ones."""
    # The prefix keeps FFmpeg from reading a name with a colon in it as a URL.
    with av.open(
        f"file:{path}", "w", format="mp4", options={"movflags": "+faststart"}
    ) as container:
        stream = container.add_stream("libx264", rate=fps, options=X264_OPTIONS)
        stream.width, stream.height = size
        stream.pix_fmt = "yuv420p"
        codec = stream.codec_context
        codec.thread_type = "FRAME"
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709

        def encode(index: int, picture: Picture) -> None:
            frame = av.VideoFrame.from_numpy_buffer(picture, format="yuv420p")
            frame.pts = index
            container.mux(stream.encode(frame))

        with ThreadPoolExecutor(1) as encoder:
            queued: deque[Future[None]] = deque()
            for index, picture in enumerate(pictures):
                queued.append(encoder.submit(encode, index, picture))
                if len(queued) > _QUEUED_FRAMES:
                    queued.popleft().result()  # bounds memory, and raises what the encoder raised
            for job in queued:
                job.result()
        container.mux(stream.encode(None))
