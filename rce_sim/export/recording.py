"""What to record, checked before any work is done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rce_sim.errors import InputError
from rce_sim.export.formats import (
    FIGURE_SUFFIXES,
    FORMATS,
    LONGEST_SECONDS,
    STILL_SUFFIXES,
    FrameProgress,
    check_length,
    scenes_of,
    write_film,
)
from rce_sim.export.slides import MOST_STILLS, numbered_path, slides_of, write_stills
from rce_sim.export.subtitles import write_subtitles
from rce_sim.files import Guard, guarded_write
from rce_sim.lesson.tour import Tour
from rce_sim.render.figure import need_matplotlib
from rce_sim.render.layout import check_size
from rce_sim.render.paint import fonts
from rce_sim.render.theme import find_theme
from rce_sim.study.scoring import scored
from rce_sim.view.film import Film, playthrough
from rce_sim.view.scene import CHARTS, Scene, chosen_panes
from rce_sim.view.stills import after_events, with_overlays

_FOR_STILLS = ("at", "each")
_FOR_MOTION = ("fps", "duration", "rewind", "subtitles")


@dataclass(frozen=True)
class Recording:
    """The options of `record`. Those that do not fit together raise InputError at once."""

    path: Path
    size: tuple[int, int] | None = None
    theme: str | None = None  # light for a figure, and otherwise dark
    fps: int | None = None
    duration: float | None = None
    at: int | str | None = None
    each: bool = False
    events: tuple[int, int] | None = None  # the first and the last, from 1
    panes: Sequence[str] | None = None
    captions: bool = True
    subtitles: Path | None = None
    rewind: bool = False
    numbers: bool = False
    marks: bool = False
    probe: Sequence[float] | None = None

    def __post_init__(self) -> None:
        find_theme(self._theme)
        suffixes = (*FORMATS, *FIGURE_SUFFIXES)
        if self._suffix not in suffixes:
            raise InputError(
                f"Cannot record to {self.path}. End its name with one of {', '.join(suffixes)}."
            )
        still = self._suffix in STILL_SUFFIXES
        if self.size:
            check_size(self.size)
        misplaced, purpose = (
            (_FOR_MOTION, "videos") if still else (_FOR_STILLS, ".png stills and figures")
        )
        for name in misplaced:
            value = getattr(self, name)
            if value is not None and value is not False:
                raise InputError(f"`{name}` is for {purpose}, not for {self.path}.")
        if (self.each and self.at is not None) or (still and self.events and not self.each):
            raise InputError(
                "Use `at` for one still, or `each` for one still an event in `events`."
            )
        if self.fps is not None:
            most = FORMATS[self._suffix].most_fps
            if self.fps not in range(1, most + 1):
                raise InputError(f"fps must be a whole number from 1 to {most}, not {self.fps}.")
        if self.duration is not None and not 0 < self.duration <= LONGEST_SECONDS:
            raise InputError(
                f"The duration must be above 0 and at most {LONGEST_SECONDS} seconds, "
                f"not {self.duration:g}."
            )
        chosen_panes(self.panes)
        if self.events is not None and not _is_pair_of_ints(self.events):
            raise InputError(
                f"`events` must be the first and the last, as (3, 8), not {self.events}."
            )
        if self.subtitles and self.subtitles.suffix.lower() != ".vtt":
            raise InputError(f"Subtitles are WebVTT. End the name {self.subtitles} with .vtt.")
        if self._is_figure:
            if self.panes and chosen_panes(self.panes) != {"space", "caption"}:
                raise InputError("A figure shows only the pane space. For others, write a .png.")
            need_matplotlib()

    @property
    def _suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def _is_figure(self) -> bool:
        return self._suffix in FIGURE_SUFFIXES

    @property
    def _theme(self) -> str:
        usual = "light" if self._is_figure else "dark"
        return usual if self.theme is None else self.theme

    def write(
        self, scene: Scene, progress: FrameProgress | None = None, guard: Guard = lambda _path: None
    ) -> list[Path]:
        """Record a run, or a comparison. Returns the files written."""
        pacing = scene.pacing
        first, last = self.events or (1, pacing.steps)
        if self.events and not 1 <= first <= last <= pacing.steps:
            raise InputError(
                f"The run has events 1 to {pacing.steps}, so {first}-{last} is no range in it."
            )
        asked_for = chosen_panes(self.panes) if self.panes else frozenset()
        if scene.versus and asked_for & {"network", "rule", *CHARTS}:
            raise InputError("A comparison has only the panes space and timeline.")
        if scene.turn and self._suffix in STILL_SUFFIXES:
            raise InputError(f"`turn` is for videos, not for {self.path}.")
        scene = with_overlays(scene, self.numbers, self.marks, self.probe)
        if self.each:
            return self._write_stills(scene, range(first, last + 1), progress, guard)
        if self._is_figure:
            with guarded_write([self.path], guard) as (scratch,):
                scratch.write_bytes(self._figure_of(after_events(scene, self.at)))
            return [self.path]
        if self._suffix == ".png":
            film = Film.still(after_events(scene, self.at))
        else:
            span = None
            if self.events:
                # The instant at which a step starts still belongs to the one before.
                span = (pacing.step_starts.item(first - 1) + 1e-9, pacing.after_events(last))
            film = playthrough(scene, span, self.duration, self.rewind)
        return self.write_film(film, progress, guard)

    def write_tour(self, tour: Tour, progress: FrameProgress | None, guard: Guard) -> list[Path]:
        """Record a tour as a video, or as one still a step. Returns the files written."""
        if self.panes and chosen_panes(self.panes) & CHARTS:  # chapters without one have no scores
            tour = Tour([each._replace(scene=scored(each.scene)) for each in tour.chapters])
        if self._suffix == ".png":
            return self._write_numbered(slides_of(tour, self.path), progress, guard)
        film = tour.film.lasting(self.duration or tour.film.seconds)
        return self.write_film(film, progress, guard)

    def lacking_notice(self) -> str:
        """About characters that were drawn as boxes. An SVG leaves its letters to the viewer."""
        return "" if self._suffix == ".svg" else fonts.lacking_notice()

    def write_film(self, film: Film, progress: FrameProgress | None, guard: Guard) -> list[Path]:
        """Write a film and its subtitles. Both files appear together, or neither does."""
        check_length(film)
        film = film.mapped(self._styled)
        fps = int(self.fps or FORMATS[self._suffix].fps)
        paths = [self.path, self.subtitles] if self.subtitles else [self.path]
        with guarded_write(paths, guard) as scratches:
            write_film(scratches[0], self._suffix, film, fps, progress)
            if self.subtitles:
                write_subtitles(scratches[1], scenes_of(film, fps), fps)
        return paths

    def _styled(self, scene: Scene) -> Scene:
        kind = FORMATS[self._suffix]
        width, height = self.size or kind.size
        if kind.even:
            width += width % 2
            height += height % 2
        panes = scene.panes if self.panes is None else chosen_panes(self.panes)
        panes = panes if self.captions else panes - {"caption"}
        return replace(scene, size=(width, height), theme=self._theme, panes=panes)

    def _figure_of(self, scene: Scene) -> bytes:
        from rce_sim.render.page import figure_file  # matplotlib is optional

        scene = replace(scene, theme=self._theme)
        return figure_file(scene, self._suffix, self.size, self.captions)

    def _write_stills(
        self, scene: Scene, events: range, progress: FrameProgress | None, guard: Guard
    ) -> list[Path]:
        if not 1 <= len(events) <= MOST_STILLS:
            raise InputError(
                f"That makes {len(events):,} stills. Pick 1 to {MOST_STILLS:,} with `events`."
            )
        digits = max(3, len(str(scene.pacing.steps)))
        stills = {
            numbered_path(self.path, number, digits): after_events(scene, number)
            for number in events
        }
        return self._write_numbered(stills, progress, guard)

    def _write_numbered(
        self, stills: dict[Path, Scene], progress: FrameProgress | None, guard: Guard
    ) -> list[Path]:
        scenes = list(stills.values())
        with guarded_write(list(stills), guard) as scratches:
            if self._is_figure:
                write_stills(scratches, scenes, progress, self._figure_of)
            else:
                write_stills(scratches, [self._styled(scene) for scene in scenes], progress)
        return list(stills)


def _is_pair_of_ints(value: object) -> bool:
    if not isinstance(value, tuple | list) or len(value) != 2:
        return False
    return all(isinstance(number, int) for number in value)
