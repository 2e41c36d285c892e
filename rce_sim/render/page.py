"""A scene on the user's axes, or as a PDF or SVG file. Files need no pyplot."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, cast

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from rce_sim.errors import InputError
from rce_sim.language import current_language
from rce_sim.log.run import Run
from rce_sim.render.family import DrawnFamily
from rce_sim.render.figure.pen import css
from rce_sim.render.figure.space import SpaceFigure
from rce_sim.render.paint.fonts import system_fonts_for
from rce_sim.render.pane import Context
from rce_sim.render.theme import find_theme, looks_of
from rce_sim.view.camera import fit
from rce_sim.view.scene import Scene
from rce_sim.view.story import is_graphed

COLUMN_INCHES = 3.4
_TALL_INCHES = 7  # of a page that is cut to its content afterwards
_MISSING_GLYPH = r"Glyph \d+ .* missing from"  # how matplotlib warns
# Text stays text, in the kind of font that publishers accept, and the same scene gives equal files.
_FILE_SETTINGS: dict[Any, Any] = {
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "rce-sim",
}
_NO_DATE = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}


def draw_into(given: Axes | Sequence[Axes] | None, scene: Scene, captions: bool) -> list[Axes]:
    """Draw on the given axes, one for each run, or else on those of a new pyplot figure."""
    count = len(scene.runs)
    paper = css(find_theme(scene.theme).panel)
    if given is None:
        from matplotlib import pyplot

        figure = pyplot.figure(figsize=(4.8 * count, 4.8), layout="compressed", facecolor=paper)
        given = list(figure.subplots(1, count, squeeze=False).flat)
    axes = list(np.array(given, dtype=object).flat)
    if len(axes) != count or not all(isinstance(ax, Axes) for ax in axes):
        raise InputError("`ax` must be one matplotlib Axes, or two for a comparison.")
    for space in _drawn(axes, scene):
        space.frame.write(captions)
        space.label()
    return axes


def figure_file(
    scene: Scene,
    suffix: str,
    size: tuple[int, int] | None,
    captions: bool,
    probes: Mapping[str, Sequence[float]] | None = None,
    ruled: bool = False,
) -> bytes:
    """`size` is in hundredths of an inch. Without one, each run is a column wide.

    `probes` are places to mark and name, and `ruled` draws a grid on the whole numbers.
    """
    count = len(scene.runs)
    inches = (size[0] / 100, size[1] / 100) if size else (COLUMN_INCHES * count, _TALL_INCHES)
    theme = find_theme(scene.theme)
    figure = Figure(inches, facecolor=css(theme.panel))
    figure.set_layout_engine("none")  # or saving would move the axes under their labels
    file = io.BytesIO()
    settings = dict(_FILE_SETTINGS)
    if suffix == ".pdf":
        settings["font.family"] = _families(scene)
    with matplotlib.rc_context(settings), _checking_glyphs(suffix):
        spaces = _drawn(list(figure.subplots(1, count, squeeze=False).flat), scene)
        for space in spaces:
            for name, place in (probes or {}).items():
                space.draw_probe(np.array(place, np.float64), name)
            if ruled:
                space.frame.rule()
        _add_words(figure, spaces, captions)
        page = figure.bbox_inches
        if size is None:
            content = figure.get_tightbbox().padded(0.04)
            page = Bbox.from_extents(page.x0, content.y0, page.x1, content.y1)
        kind, metadata = suffix.removeprefix("."), _NO_DATE[suffix]
        figure.savefig(file, format=kind, bbox_inches=page, facecolor="auto", metadata=metadata)
    return file.getvalue()


def _families(scene: Scene) -> list[str]:
    """matplotlib's fonts, and after them the system's for the letters that those may lack."""
    data = scene.pacing.run.data
    texts = [*data.shown_names, *data.features]
    texts += [form for forms in current_language().translations.values() for form in forms]
    families = list(matplotlib.rcParams["font.family"])
    for file in system_fonts_for(texts):
        with suppress(OSError, RuntimeError):  # then the letter is reported as missing
            fontManager.addfont(file)
            families.append(FontProperties(fname=file).get_name())
    return families


def _add_words(figure: Figure, spaces: list[SpaceFigure], captions: bool) -> None:
    """Captions need to know the picture's width, and labels its final size."""
    layout = ConstrainedLayoutEngine()
    layout.execute(figure)
    for space in spaces:
        space.frame.write(captions)
    layout.execute(figure)
    layout.execute(figure)  # axes of a fixed shape settle only the second time
    for space in spaces:
        space.label()


@contextmanager
def _checking_glyphs(suffix: str) -> Iterator[None]:
    """A PDF would show a box for a letter that its font lacks. An SVG's viewer finds the letter."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error" if suffix == ".pdf" else "ignore", _MISSING_GLYPH)
        try:
            yield
        except UserWarning as warning:
            if not re.match(_MISSING_GLYPH, str(warning)):
                raise
            raise InputError(
                f"A name cannot be written in a PDF: {warning} Write an .svg, or install a font "
                "that has it."
            ) from warning


def _drawn(axes: list[Axes], scene: Scene) -> list[SpaceFigure]:
    """The pictures without their words, in the order in which the screen shows them."""
    spaces = []
    for ax, side in zip(axes, reversed(scene.sides()), strict=True):
        run = side.pacing.run
        if not len(run.data):
            raise InputError("The run has no samples, so there is nothing to draw.")
        if side.camera.graph and not is_graphed(run):  # only the other run is a graph
            side = replace(side, camera=fit(run))
        kind = cast(DrawnFamily[Run], run.family).space_figure(run)
        # Paper is white, which the stage's background is not.
        context = replace(Context.of(side), theme=find_theme(side.theme))
        space = kind(ax, replace(context, looks=looks_of(run.data, side.theme)))
        space.draw()
        spaces.append(space)
    return spaces
