import av
import numpy as np
import pytest
from av.video.reformatter import Interpolation

import rce_sim
from rce_sim.export import video
from rce_sim.render.theme import THEMES, channels

INTRO = rce_sim.train("intro")


def decode(path):
    exactly = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
    with av.open(path) as container:
        frames = container.decode(video=0)
        return [
            f.to_ndarray(format="rgb24", interpolation=exactly).astype(np.int16) for f in frames
        ]


@pytest.mark.parametrize("theme", THEMES)
def test_a_video_has_the_right_size_length_and_colors_and_ends_on_the_still(cli, theme):
    look = ("--size", "960x540", "--theme", theme)
    status, out, err = cli("record", "intro", "-o", "run.mp4", "--fps", 20, "--duration", 4, *look)
    assert (status, out) == (0, "")
    assert "Recording" in err
    cli("record", "intro", "-o", "end.png", "--at", "end", *look)
    cli("record", "intro", "-o", "start.png", "--at", 0, *look)
    frames, (start,), (end,) = decode("run.mp4"), decode("start.png"), decode("end.png")
    assert len(frames) == 80
    assert frames[0].shape == end.shape == (540, 960, 3)
    assert end[3, 3].tolist() == list(channels(THEMES[theme].background))
    assert np.abs(start - end).mean() > 2.5
    for frame, still in ((frames[0], start), (frames[-15], end), (frames[-1], end)):
        assert np.abs(frame - still).mean() < 2
    # Inside the markers, where a wrong color matrix would show most.
    for hue in THEMES[theme].hues[:3]:
        solid = (end == channels(hue)).all(axis=2)
        for shift in [(2, 0), (-2, 0), (0, 2), (0, -2)]:
            solid &= (np.roll(end, shift, (0, 1)) == channels(hue)).all(axis=2)
        assert frames[-1][solid].mean(axis=0) == pytest.approx(channels(hue), abs=7)


def test_the_default_is_1080p60_in_a_form_that_slides_can_play(tmp_path):
    path = tmp_path / "a: b.mp4"
    rce_sim.record(INTRO, path, duration=0.25)
    with av.open(f"file:{path}") as container:
        stream = container.streams.video[0]
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == (
            "h264",
            "yuv420p",
            1920,
            1080,
        )
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 1)  # BT.709
        assert (stream.average_rate, stream.frames) == (60, 15)
        assert container.duration == 250_000
    content = path.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_an_odd_size_is_kept_for_a_still_and_rounded_up_for_a_video(tmp_path):
    rce_sim.record(INTRO, tmp_path / "odd.png", size=(401, 303))
    rce_sim.record(INTRO, tmp_path / "odd.mp4", size=(401, 303), duration=0.1)
    assert decode(tmp_path / "odd.png")[0].shape == (303, 401, 3)
    assert decode(tmp_path / "odd.mp4")[0].shape == (304, 402, 3)


def test_an_encoder_that_dies_midway_keeps_the_old_file(tmp_path, monkeypatch):
    def broken(path, size, fps, pictures):
        write_mp4(path, size, fps, (p if n < 20 else p[:7, :7] for n, p in enumerate(pictures)))

    write_mp4, path = video.write_mp4, tmp_path / "run.mp4"
    path.write_bytes(b"old")
    monkeypatch.setattr(video, "write_mp4", broken)
    with pytest.raises((ValueError, AssertionError)):
        rce_sim.record(INTRO, path, size=(320, 240))
    assert [(p, p.read_bytes()) for p in tmp_path.iterdir()] == [(path, b"old")]
