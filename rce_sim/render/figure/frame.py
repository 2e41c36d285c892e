"""What stands around a figure's picture: the axes, the caption above and the legend below."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, MultipleLocator
from matplotlib.transforms import ScaledTranslation

from rce_sim.language import gettext, ngettext
from rce_sim.render.figure.pen import (
    HIGHLIGHTS,
    PLAIN,
    SMALL_SIZE,
    TEXT_SIZE,
    Pen,
    css,
    marker_style,
    text_width,
)
from rce_sim.render.pane import Context
from rce_sim.render.space.axes import named_axes, view_note
from rce_sim.view.camera import Camera
from rce_sim.view.comparison import distinction
from rce_sim.view.story import caption

_FLATTEST, _TALLEST = 0.45, 1.1  # a picture's height over its width
_GRAPH_SHAPE = 0.72
_MOST_EXPLAINED = 15  # entries of the legend
_LONGEST_NAME = 36  # characters
_NARROWEST_TEXT = 110  # points


def paper_camera(camera: Camera) -> Camera:
    """The screen's view with a margin, widened to a shape that suits a column."""
    if camera.graph:
        return camera
    width = max(camera.half_width, camera.half_height / _TALLEST)
    height = max(camera.half_height, width * _FLATTEST)
    return camera._replace(half_width=1.04 * width, half_height=height + 0.04 * width)


def shortened(name: str) -> str:
    name = "".join(letter for letter in " ".join(name.split()) if letter.isprintable())
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


class Frame:
    def __init__(self, pen: Pen, context: Context) -> None:
        self._pen = pen
        self._context = context
        self._entries: dict[str, dict[str, Any]] = {}  # of the legend: a name and its line's style
        self.notes: list[str] = []  # what to keep in mind about the picture

    def explain(self, name: str, **style: Any) -> None:
        """Add an entry to the legend, or add to the style of one."""
        self._entries.setdefault(name, {"linestyle": "none"}).update(style)

    def explain_frame(self, name: str, shape: str, color: int) -> None:
        style = {"markerfacecolor": "none", "markeredgecolor": css(color), "markeredgewidth": 0.6}
        self.explain(name, **style, **marker_style(shape, 5))

    def draw(self) -> None:
        pen, ax, theme = self._pen, self._pen.ax, self._context.theme
        (left, bottom), (right, top) = pen.to_units.transform(pen.view.get_points())
        ax.set_xlim(left, right)
        ax.set_ylim(bottom, top)
        if self._context.scene.camera.graph:
            ax.set_box_aspect(_GRAPH_SHAPE)
        else:  # circles are round, also where the features are standardized
            across, up = pen.to_units.get_matrix().diagonal()[:2]
            ax.set_aspect(across / up, adjustable="box")
        ax.set_facecolor(css(theme.panel))
        ax.set_axisbelow(True)
        ax.spines[:].set(color=css(theme.secondary), linewidth=0.5)
        ax.tick_params(
            colors=css(theme.secondary), labelsize=SMALL_SIZE, length=2, width=0.5, pad=2
        )

        names = [axis.name for axis in named_axes(self._context)]
        for axis, name in zip((ax.xaxis, ax.yaxis), names, strict=False):
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axis.set_label_text(shortened(name), size=TEXT_SIZE, color=css(theme.text), **PLAIN)
            axis.labelpad = 2
            axis.get_offset_text().set_fontsize(SMALL_SIZE)
        for axis in (ax.xaxis, ax.yaxis)[len(names) :]:
            axis.set_ticks([])

        is_orbiting = self._context.scene.camera.plane.is_orbiting
        if is_orbiting:
            self._draw_directions()
        if note := view_note(self._context):
            self.notes.append(note.full)
        elif is_orbiting:
            self.notes.append(gettext("3-D view: what looks inside may be outside"))

    def rule(self) -> None:
        """Make it squared paper, with a line on every whole number."""
        ax = self._pen.ax
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(MultipleLocator(1))
        ax.grid(color=css(self._context.theme.secondary, 0.25), linewidth=0.4)

    def _draw_directions(self) -> None:
        """In a corner of a 3-D view, a line along each feature."""
        pen, plane = self._pen, self._context.scene.camera.plane
        length, ink = 0.09 * pen.view.width, css(self._context.theme.secondary)
        corner = np.add(pen.view.min, length)
        for name, across, up in zip(
            self._context.run.data.shown_features, plane.across, plane.up, strict=True
        ):
            tip = corner + length * np.array([across, up])
            pen.line(np.array([corner, tip]), color=ink, linewidth=0.6, zorder=HIGHLIGHTS)
            x, y = tip
            pen.ax.text(x, y, f" {shortened(name)}", size=SMALL_SIZE, color=ink, **PLAIN)

    def write(self, captions: bool) -> None:
        """Add the words above and below, in lines that are as wide as the picture."""
        width = max(self._pen.size[0], _NARROWEST_TEXT)
        context, scene = self._context, self._context.scene
        lines = []
        if scene.versus:
            lines.append(distinction(context.run, scene.versus.run, scene.comes_first))
        if captions:
            if context.reading:
                shown = context.reading.caption
            else:
                shown = caption(scene.pacing, scene.playhead, 0, context.animation, scene.scores)
            text = gettext("{title}: {sentence}")
            lines.append(text.format(title=shown.title, sentence=shown.text(context.run)))
        if lines:
            title = _wrapped(lines, width, TEXT_SIZE)
            ink = css(context.theme.text)
            self._pen.ax.set_title(title, size=TEXT_SIZE, color=ink, pad=4, **PLAIN)
        self._draw_legend(width)

    def _draw_legend(self, width: float) -> None:
        ax, theme = self._pen.ax, self._context.theme
        # The classes come first, in their own order.
        classes = [look.name for look in self._context.looks]
        ordered = [
            name for name in dict.fromkeys([*classes, *self._entries]) if name in self._entries
        ]
        names = [shortened(name) for name in ordered[:_MOST_EXPLAINED]]
        samples = [Line2D([], [], **self._entries[name]) for name in ordered[:_MOST_EXPLAINED]]
        if (more := len(ordered) - len(names)) > 0:
            names.append(ngettext("+{count} more", "+{count} more", more).format(count=more))
            samples.append(Line2D([], [], linestyle="none"))
        if not names and not self.notes:
            return
        entry_width = max((text_width(name, SMALL_SIZE) for name in names), default=0) + 30
        below = 21 if ax.get_xlabel() else 2
        legend = ax.legend(
            samples or [Line2D([], [], linestyle="none")],
            ["-"] * max(1, len(names)),  # matplotlib would drop a name that starts with _
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=ax.transAxes
            + ScaledTranslation(0, -below / 72, ax.figure.dpi_scale_trans),
            ncols=max(1, int(width // entry_width)),
            title=_wrapped(self.notes, width, SMALL_SIZE),
            fontsize=SMALL_SIZE,
            title_fontsize=SMALL_SIZE,
            frameon=False,
            borderaxespad=0,
            handlelength=2.8,
            handletextpad=0.4,
            columnspacing=1,
            labelspacing=0.3,
        )
        legend.get_title().set(color=css(theme.secondary), multialignment="center", **PLAIN)
        for text, name in zip(legend.get_texts(), names or [""], strict=True):
            text.set(text=name, color=css(theme.text), **PLAIN)


def _wrapped(paragraphs: list[str], width: float, size: float) -> str:
    lines = []
    for paragraph in paragraphs:
        text = "".join(letter if letter.isprintable() else " " for letter in paragraph)
        letters = 0.96 * len(text) * width / text_width(text, size)  # some lines run wider
        lines += textwrap.wrap(text, max(12, int(letters)), max_lines=5, placeholder=" …")
    return "\n".join(lines)
