import base64
import io
import subprocess
import sys
from collections import deque
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest

import rce_sim
from rce_sim.export.recording import Recording
from rce_sim.render.paint.colors import channels
from rce_sim.render.theme import THEMES
from rce_sim.view.scene import Scene
from tests.support.pixels import decode

INTRO = rce_sim.train("intro")


@pytest.mark.parametrize("theme", THEMES)
def test_a_video_has_the_right_size_length_and_colors_and_ends_on_the_still(cli, theme):
    look = ("--size", "960x540", "--theme", theme)
    status, out, err = cli("record", "intro", "-o", "run.mp4", "--fps", 5, "--duration", 4, *look)
    assert (status, out) == (0, "")
    assert "Recording" in err
    cli("record", "intro", "-o", "end.png", "--at", "end", *look)
    cli("record", "intro", "-o", "start.png", "--at", 0, *look)
    frames, (start,), (end,) = decode("run.mp4"), decode("start.png"), decode("end.png")
    assert len(frames) == 20
    assert frames[0].shape == end.shape == (540, 960, 3)
    assert end[3, 3].tolist() == list(channels(THEMES[theme].background))
    assert np.abs(start - end).mean() > 2.5
    for frame, still in ((frames[0], start), (frames[-3], end), (frames[-1], end)):
        assert np.abs(frame - still).mean() < 2
    # Inside the markers, where a wrong color matrix would show most.
    for hue in THEMES[theme].hues[:3]:
        solid = (end == channels(hue)).all(axis=2)
        for shift in [(2, 0), (-2, 0), (0, 2), (0, -2)]:
            solid &= (np.roll(end, shift, (0, 1)) == channels(hue)).all(axis=2)
        assert frames[-1][solid].mean(axis=0) == pytest.approx(channels(hue), abs=7)


def test_the_default_is_1080p60_in_a_form_that_slides_can_play(tmp_path):
    # FFmpeg would take what is before a colon for a protocol. Windows has no such names.
    path = tmp_path / ("a b.mp4" if sys.platform == "win32" else "a: b.mp4")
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


@pytest.mark.parametrize("name", ["run.mp4", "run.webm", "run.gif"])
def test_a_full_disk_keeps_the_old_file(tmp_path, name):
    resource = pytest.importorskip("resource")
    (tmp_path / name).write_bytes(b"old")
    command = ["record", "-o", name, "--force", "--size", "480x270", "--subtitles", "run.vtt"]
    command += ["--duration", "1", "--fps", "5"]
    done = subprocess.run(
        [sys.executable, "-B", "-m", "rce_sim", *command],
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "File too large" in done.stderr
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [(name, b"old")]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError])
@pytest.mark.parametrize(
    ("name", "options"), [("a.mp4", {}), ("a.gif", {}), ("a.png", {"each": True})]
)
def test_an_interrupted_recording_leaves_nothing(tmp_path, failure, name, options):
    def progress(done, _total):
        if done == 12:
            raise failure

    with pytest.raises(failure):
        Recording(tmp_path / name, (320, 240), **options).write(Scene.of(INTRO), progress)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "codec", "fps", "size"),
    [
        ("a.mp4", "h264", 30, (360, 640)),
        ("a.webm", "vp9", 30, (400, 400)),
        ("a.gif", "gif", 25, (360, 640)),
    ],
)
def test_every_format_decodes_right_and_the_same_twice(tmp_path, name, codec, fps, size):
    path, still = tmp_path / name, tmp_path / "end.png"
    rce_sim.record(INTRO, still, size=size)
    takes = [
        decode(rce_sim.record(INTRO, path, size=size, fps=fps, duration=0.6).paths[0])
        for _ in range(2)
    ]
    assert np.array_equal(*takes)
    assert np.shape(takes[0]) == (round(0.6 * fps), size[1], size[0], 3)
    assert np.abs(takes[0][-1] - decode(still)[0]).mean() < 2.5
    with av.open(path) as container:
        assert container.streams.video[0].codec_context.name == codec
        times = [frame.time for frame in container.decode(video=0)]
        assert times == pytest.approx(np.arange(len(times)) / fps, abs=0.001)
        assert container.duration / 1e6 == pytest.approx(0.6, abs=0.002)


def test_a_ten_second_gif_loops_keeps_its_colors_and_is_small(tmp_path):
    path = rce_sim.record(rce_sim.train("spirals"), tmp_path / "a.gif", duration=10).paths[0]
    content = path.read_bytes()
    assert len(content) < 3_000_000
    assert b"NETSCAPE2.0\x03\x01\x00\x00" in content  # repeat for ever
    with av.open(path) as container:
        (last,) = deque(container.decode(video=0), maxlen=1)
    colors = last.to_ndarray(format="rgb24").reshape(-1, 3).astype(int)
    assert (last.width, last.height) == (960, 540)
    for color in (THEMES["dark"].panel, *THEMES["dark"].hues[:3]):
        assert np.abs(colors - channels(color)).max(axis=1).min() <= 4


def test_each_event_gets_a_numbered_still(cli):
    look = ("--size", "480x270")
    assert cli("record", "intro", "-o", "s.png", "--each", "--events", "3-5", *look)[0] == 0
    assert sorted(p.name for p in Path().iterdir()) == ["s-003.png", "s-004.png", "s-005.png"]
    cli("record", "intro", "-o", "four.png", "--at", 4, *look)
    assert np.array_equal(decode("s-004.png"), decode("four.png"))
    status, _, err = cli("record", "intro", "-o", "s.png", "--each", *look)
    assert (status, "s-003.png exists" in err, Path("s-001.png").exists()) == (2, True, False)


def test_a_range_is_told_in_subtitles_forward_and_then_rewound(cli):
    Path("t.csv").write_text('x,y,kind\n0,0,"<b>a --> &"\n1,0,b\n')
    options = ("--radius", 2, "--events", "3-4", "--rewind", "--size", "320x240", "--fps", 10)
    assert cli("record", "t.csv", "-o", "a.mp4", "--subtitles", "a.vtt", *options)[0] == 0
    frames = decode("a.mp4")
    assert (
        np.abs(frames[0] - frames[-1]).mean()
        < 2
        < np.abs(frames[0] - frames[len(frames) // 2]).mean()
    )
    with av.open("a.vtt") as subtitles:
        cues = [(p.pts, p.duration, bytes(p).decode()) for p in subtitles.demux() if p.size]
    assert [text.partition(":")[0] for _, _, text in cues] == ["Shrink", "Create", "Shrink"]
    assert "inside &lt;b&gt;a --&gt; &amp; neuron 1" in cues[0][2]
    assert all(a[0] + a[1] == b[0] for a, b in pairwise(cues))
    assert cues[-1][0] + cues[-1][1] == 100 * len(frames)


def test_chosen_panes_fill_the_frame_and_captions_can_be_left_out(tmp_path):
    def white(**options):
        (still,) = decode(
            rce_sim.record(INTRO, tmp_path / "a.png", size=(960, 540), **options).paths[0]
        )
        return (still.min(axis=2) > 150), (still[..., 2] - still[..., 0] > 25) & (
            still[..., 0] < 60
        )

    (text, discs), (bare_text, _) = white(panes=["space"]), white(panes=["space"], captions=False)
    assert discs.sum() > 1.15 * white()[1].sum()
    assert text[-85:-35, 200:760].sum() > 10 * bare_text[-85:-35, 200:760].sum()


def test_in_a_notebook_a_run_is_a_picture_and_a_recording_plays_inline(tmp_path):
    assert decode(io.BytesIO(INTRO._repr_png_()))[0].shape == (720, 1280, 3)
    for name, tag in (("a.mp4", "<video"), ("a.gif", "<img")):
        recorded = rce_sim.record(INTRO, tmp_path / name, size=(320, 240), duration=0.2)
        page = recorded._repr_html_()
        assert page.startswith(tag)
        assert (
            base64.b64decode(page.split("base64,")[1].split('"')[0]) == Path(recorded).read_bytes()
        )


@pytest.mark.parametrize(
    "options",
    [{"size": "640x480"}, {"size": (640.0, 480.0)}, {"events": 3}, {"events": range(1, 4)}],
)
def test_an_option_of_the_wrong_kind_shows_the_right_form(tmp_path, options):
    with pytest.raises(rce_sim.InputError, match=r"as \(\d+, \d+\)"):
        rce_sim.record(INTRO, tmp_path / "a.mp4", **options)
