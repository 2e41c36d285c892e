"""A measure takes a seed and yields rows: the work, the figure, the target, and if it is met."""

import multiprocessing
import re
import secrets
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import av
import numpy as np

import rce_sim
from rce_sim.playback.tour_file import read_tour
from tests import literal
from tests.benchmarks import baselines
from tests.benchmarks.workloads import clusters, hills, run_with_neurons, two_moons
from tests.driver import Driver

FRAME_MS = 1000 / 60
_SCRATCH = tempfile.TemporaryDirectory()


def timed(work, *arguments, **options):
    began = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - began, result


def training(seed):
    points, labels = two_moons(20_000, seed)
    ours, run = timed(rce_sim.train, points, labels)
    theirs, radii = timed(baselines.per_sample_numpy, points, labels, run.parameters["radius"], 0.5)
    assert np.array_equal(radii, run.network.radii)
    measured = f"{theirs / ours:.1f}× per-sample numpy ({ours:.2f} s, {len(radii):,} neurons)"
    yield "Train 20,000 samples, with the log", measured, "≥ 8×", theirs / ours >= 8

    points, labels = two_moons(2_000, seed)
    ours, run = timed(rce_sim.train, points, labels)
    plain = (points.tolist(), labels.tolist(), run.parameters["radius"], 0.5)
    theirs, (events, _) = timed(literal.neuron_compare, *plain)
    assert events == literal.as_tuples(run)
    measured = f"{theirs / ours:.0f}× plain Python ({1000 * ours:.0f} ms)"
    yield "Train 2,000 samples, with the log", measured, "≥ 50×", theirs / ours >= 50


def recording(seed):
    run = rce_sim.train("spirals", shuffle=seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "run.mp4"
        seconds, _ = timed(rce_sim.record, run, path)
        with av.open(path) as video:
            ours = video.streams.video[0].frames / seconds
        baselines.matplotlib_video(run, path, frames=2)  # imports and font cache are not timed
        theirs = 900 / timed(baselines.matplotlib_video, run, path, frames=900)[0]
    measured = f"{ours / theirs:.1f}× matplotlib ({ours:.0f} against {theirs:.0f} frames/s)"
    yield "Record 1080p60, 60 samples", measured, "≥ 4×", ours / theirs >= 4


def frame_row(work, seconds, budget=FRAME_MS):
    mean, p99 = 1000 * np.mean(seconds), 1000 * np.percentile(seconds, 99)
    return work, f"mean {mean:.1f} ms, p99 {p99:.1f} ms", f"p99 ≤ {budget:.3g} ms", p99 <= budget


def open_app(run, size=(1920, 1080)):
    return Driver(run, Path(_SCRATCH.name) / secrets.token_hex(4), size)


def frames_after(app, action, arguments):
    """How long each input takes to reach the screen."""

    seconds = []
    for argument in arguments:
        began = time.perf_counter()
        action(argument)
        app.frame()
        while app.bench.work is not app.bench.editor.shown:
            time.sleep(0.001)
            app.frame(0)
        seconds.append(time.perf_counter() - began)
        time.sleep(max(0, FRAME_MS / 1000 - seconds[-1]))  # as the window's loop does
    return seconds


def playing(seed):
    run = run_with_neurons(1000, seed)
    for name, keys in (("forward", "Space"), ("backward", "End V"), ("at 8×", "+ + + Space")):
        app = open_app(run)
        app.press(*keys.split())
        seconds = []
        while app.transport.playing:
            seconds.append(timed(app.frame)[0])
        yield frame_row(f"Play {len(run.network):,} neurons at 1080p, {name}", seconds)
    places = np.random.RandomState(seed).uniform(0, app.transport.pacing.duration, 100)
    seconds = frames_after(app, app.transport.seek, places)
    yield frame_row("Jump anywhere in that run", seconds, budget=33)


def play_through(run, keys="Space", size=(1920, 1080)):
    app, seconds = open_app(run, size), []
    app.press(*keys.split())
    while app.transport.playing:
        seconds.append(timed(app.frame)[0])
    return seconds


def growing(seed):
    points, heights = hills(2000, seed)
    rce_sim.newrb(points[:9], heights[:9])  # imports are not timed
    ours, run = timed(rce_sim.newrb, points, heights, 0, 0.4, 200)
    theirs, (picked, _) = timed(literal.newrb, points, heights[:, None], 0.4, 200)
    assert np.array_equal(points[picked], run.network.centers)
    measured = f"{theirs / ours:.1f}× re-solving ({ours:.2f} s)"
    yield "newrb, 2,000 samples and 200 neurons", measured, "≥ 15×", theirs / ours >= 15


def mapping(seed):
    run = rce_sim.newrb(*hills(2000, seed), 0, 0.4, 200)
    yield frame_row("Play a 200-neuron heat map at 1080p", play_through(run))
    run = rce_sim.train(*clusters(2000, seed, 2, 5), "newrb", spread=0.6, max_neurons=200)
    yield frame_row(
        "Play 200 neurons' class regions at 1080p, at 8×", play_through(run, "+ + + Space")
    )


def orbiting(seed):
    samples = 300
    while len((run := rce_sim.train(*clusters(samples, seed, 3, 4, 1.3))).network) < 300:
        samples += samples // 10
    app = open_app(run)
    app.press("End")
    x, y = app.widget("space").rect.center
    app.down((x, y))
    path = [(x + 400 * np.sin(t), y + 100 * np.sin(2 * t)) for t in np.linspace(0.1, 6, 400)]
    yield frame_row(f"Orbit {len(run.network)} spheres at 1080p", frames_after(app, app.move, path))


def editing(seed):
    for samples, budget in ((200, FRAME_MS), (2000, 60)):
        app = open_app(rce_sim.train(*two_moons(samples, seed)))
        app.press("End")
        frames_after(app, app.move, [(0, 0)] * 20)
        start = np.array(app.pixel(*app.bench.run.data.points[0]))
        slider = app.widget("alpha").rect
        paths = {
            "a sample": [start + step for step in range(6, 206)],
            "alpha": [
                (x, slider.centery) for x in np.linspace(slider.left + 20, slider.right - 20, 80)
            ],
        }
        for name, path in paths.items():
            app.down(start if name == "a sample" else path[0])

            seconds = frames_after(app, app.move, path[1:] + path[-2::-1])
            app.up(path[-1])
            assert app.bench.editor.can_undo
            yield frame_row(
                f"Drag {name} to the retrained picture, {samples:,} samples", seconds, budget
            )
        app.bench.close()


def inspecting(seed):
    app = open_app(run_with_neurons(1000, seed))
    app.press("End")
    turns = np.linspace(0, 2 * np.pi, 600)
    path = [app.pixel(0.5 + 1.4 * np.cos(3 * t), 0.25 + np.sin(2 * t)) for t in turns]
    app.frame()
    neurons = f"{len(app.bench.run.network):,} neurons"
    yield frame_row(f"Hover, {neurons}", frames_after(app, app.move, path))
    app.press("P")
    app.down(path[0])
    yield frame_row(f"Drag the probe, {neurons}", frames_after(app, app.move, path))


def zooming(seed):
    app = open_app(rce_sim.train(*two_moons(20_000, seed)))
    app.press("End")
    app.frame()
    smallest = app.bench.run.network.radii.argmin()
    center = app.bench.run.network.centers[smallest]
    seconds = frames_after(
        app, lambda notch: app.wheel(app.pixel(*center), notch), [1] * 50 + [-1] * 50
    )
    yield frame_row("Zoom to the smallest disc and back, 20,000 samples", seconds, budget=33)


def _recording_peak(path, seconds):
    rce_sim.record(rce_sim.train("spirals"), path, size=(1280, 720), duration=seconds)
    return _peak_megabytes()


def _tour_peaks(loops):
    app, tour, peaks = open_app(rce_sim.train("intro")), read_tour(None, print), []
    app.bench.start_tour(tour, running=True)
    for _ in range(loops):
        for _ in range(round(tour.film.seconds / 0.23)):
            app.frame(0.23)
        peaks.append(_peak_megabytes())
    return peaks


def _peak_megabytes():
    """Linux only. Unlike getrusage, this starts afresh in a new process."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def in_new_process(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def memory(_seed):
    def row(work, short, long):
        return (
            work,
            f"{long / short:.2f}× ({short:.0f} to {long:.0f} MB)",
            "≤ 1.15×",
            long <= 1.15 * short,
        )

    for suffix in (".mp4", ".webm", ".gif"):
        path = Path(_SCRATCH.name) / f"run{suffix}"
        peaks = [in_new_process(_recording_peak, path, seconds) for seconds in (8, 80)]
        yield row(f"Peak memory of a {suffix} ten times as long", *peaks)
    peaks = in_new_process(_tour_peaks, 10)
    yield row("Peak memory after ten loops of the tour, against one", peaks[0], peaks[-1])


def touring(_seed):
    app, tour = open_app(rce_sim.train("intro")), read_tour(None, print)
    app.bench.start_tour(tour, running=True)
    yield frame_row(
        "The whole tour at 1080p", [timed(app.frame)[0] for _ in range(int(60 * tour.film.seconds))]
    )


MEASURES = {
    measure.__name__: measure
    for measure in (
        training,
        growing,
        recording,
        playing,
        mapping,
        orbiting,
        editing,
        inspecting,
        zooming,
        touring,
        memory,
    )
}


def rows_of(name, seed):
    return list(MEASURES[name](seed))
