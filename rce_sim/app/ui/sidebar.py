"""The sidebar: data, tools, the algorithm's settings, and how the network is doing."""

import re
from functools import partial

from pygame import Rect

from rce_sim.app.commands import COMMANDS
from rce_sim.app.ui.drawing import swatch_value
from rce_sim.app.ui.fields import Dropdown, Label, Slider, Swatch, Switch, Thumbnail, ValueField
from rce_sim.app.ui.popups import menu
from rce_sim.app.ui.transport_bar import command_button, tool_buttons
from rce_sim.app.ui.widgets import Button, Widget
from rce_sim.app.workbench import Typing, Workbench
from rce_sim.data.builtin import BUILT_IN
from rce_sim.learn import ALGORITHMS
from rce_sim.learn.algorithm import Choice, Number
from rce_sim.numerals import counted, exact, listed
from rce_sim.playback.story import figure_name, figures_at, story_of
from rce_sim.render.pane import Context
from rce_sim.render.space.ramp import ramp_colors
from rce_sim.render.theme import THEMES, ClassLook, class_looks

# In units: the rows that every sidebar has, at their least; and how much all may be stretched.
_FIXED_ROWS, _ROOMIEST = 604, 1.2
_NUMBER_ROW, _CHOICE_ROW, _FIGURE_ROW = 55, 66, 23
_SWATCHES = 8
_MOST_COUNTED_LIVE = 30_000  # samples; more are counted whenever the playhead rests


def _spelled(name: str) -> str:
    return re.sub("[-_]", " ", name).capitalize()


class Sidebar:
    """Lays out its rows from the top down, a little tighter or looser to fill the height."""

    def __init__(self, bench: Workbench, context: Context, dragging: bool) -> None:
        self.bench, self.px = bench, context.px
        self.widgets: list[Widget] = []
        self.popups: list[Widget] = []
        self._area = context.layout.sidebar.inflate(-2 * self.px(16), -2 * self.px(12))
        self._y = float(self._area.top)
        self._parameters = bench.work.settings.parameters(bench.work.data)
        self._figures = self._figures_now(context, dragging)
        rows = [_NUMBER_ROW if isinstance(p, Number) else _CHOICE_ROW for p in self._parameters]
        # Most algorithms get the same room, so that the rows above theirs stay where they are.
        tight = _FIXED_ROWS + max(268, sum(rows) + _FIGURE_ROW * len(self._figures))
        self._stretch = min(self._area.height / tight, self.px.unit * _ROOMIEST)
        self._section_gap = min(self.px(24), (self._area.height - tight * self._stretch) / 4)
        self._title()
        self._data()
        self._tools()
        self._settings()
        self._score(context)
        self._show()

    def _row(self, height: float, *weights: float, gap: float = 6) -> list[Rect]:
        space, top = self.px(gap), round(self._y)
        share = (self._area.width - space * (len(weights) - 1)) / sum(weights)
        cells, x = [], float(self._area.left)
        for weight in weights:
            width = round(x + weight * share) - round(x)
            cells.append(Rect(round(x), top, width, round(height * self._stretch)))
            x += weight * share + space
        self._y += (height + 6) * self._stretch
        return cells

    def _heading(self, text: str) -> None:
        self._y += self._section_gap + 6 * self._stretch
        self.widgets.append(Label(text, self._row(18, 1)[0], text.upper(), "bold", 15, muted=True))

    def _title(self) -> None:
        title, tools = self._row(34, 1, 1.15)
        self.widgets.append(Label("title", title, "RCE Sim", "bold", 26))
        self.widgets += tool_buttons(self.bench, tools)

    def _data(self) -> None:
        bench, editor = self.bench, self.bench.editor
        self._heading("Data")
        tiles = self._row(40, *[1] * 6, gap=4) + self._row(40, *[1] * 6, gap=4)
        for name, rect in zip(BUILT_IN, tiles, strict=True):
            choose, chosen = partial(bench.choose_set, name), bench.work.data.name == name
            tip = f"The built-in set “{name}”"
            self.widgets.append(
                Thumbnail(name, rect, choose, name, selected=chosen, theme=bench.theme, tip=tip)
            )
        data = bench.work.data
        inputs = ", ".join(data.features)
        inputs = inputs if len(inputs) < 18 else counted(len(data.features), "feature")
        inputs = f"{len(data.features):,} standardized" if data.scaling else inputs
        roles = f"{inputs} → {', '.join(data.targets)}"
        tip = f"{COMMANDS['columns'].tip}. Now: {listed(data.features)} → {listed(data.targets)}"
        self.widgets.append(
            Dropdown("columns", self._row(30, 1)[0], bench.filing.pick_columns, roles, tip=tip)
        )
        opening, saving = self._row(34, 1, 1)
        shuffle, blank, undo, redo = self._row(34, 2.1, 1.8, 1, 1)
        self.widgets += [
            command_button(bench, "clear", blank, text="Clear"),
            command_button(bench, "open", opening, text="Open…"),
            Button(
                "save-menu",
                saving,
                partial(bench.open_menu, "save"),
                "Save…",
                tip="Save the run or the samples",
            ),
            command_button(
                bench, "shuffle", shuffle, text="Shuffle", enabled=len(bench.work.data) > 1
            ),
            command_button(bench, "undo", undo, icon="undo", enabled=editor.can_undo),
            command_button(bench, "redo", redo, icon="redo", enabled=editor.can_redo),
        ]
        self._command_menu(
            "save", saving, {"save": "The run (.rce)", "save-samples": "The samples (.csv)"}
        )

    def _command_menu(self, name: str, button: Rect, choices: dict[str, str]) -> None:
        if self.bench.menu == name:
            row = Rect(self._area.left, button.top, self._area.width, button.height)
            items = [command_button(self.bench, c, row, text=text) for c, text in choices.items()]
            self.popups = menu(self.bench, self.px, row, items)

    def _show(self) -> None:
        bench = self.bench
        self._y = self._area.bottom - 36 * self._stretch
        compare, record, present = self._row(34, 1.08, 1.04, 0.95)
        what = "marked range" if bench.transport.loop else "run"
        self.widgets += [
            command_button(
                bench,
                "compare",
                compare,
                text="Compare",
                selected=bench.work.versus is not None,
                enabled=len(bench.work.data) > 0,
            ),
            Button(
                "record-menu",
                record,
                partial(bench.open_menu, "record"),
                "Record…",
                tip=f"Record the {what}, or what you do",
            ),
            command_button(bench, "present", present, text="Present"),
        ]
        choices = {
            f"record-{kind}": f"The {what} as {kind.upper()}".replace("WEBM", "WebM")
            for kind in ("mp4", "webm", "gif")
        }
        if bench.camera.plane.is_orbiting:
            choices["record-turning"] = f"The {what} as MP4, turning"
        choices["record-png"] = "This moment as PNG"
        choices["record-live"] = "Stop recording live" if bench.studio.take else "What I do, live"
        self._command_menu("record", record, choices)

    def _tools(self) -> None:
        bench, palette = self.bench, self.bench.work.palette
        self._heading("Click to")
        tools = ("add", "erase", "test", "inspect")
        for tool, rect in zip(tools, self._row(34, 4, 4.7, 4.2, 5.8), strict=True):
            self.widgets.append(
                command_button(
                    bench,
                    tool,
                    rect,
                    text=tool.title(),
                    selected=bench.tool == tool,
                    enabled=bench.edits_allowed or tool in tools[2:],
                )
            )
        cells = self._row(32, *[1] * _SWATCHES, gap=3)
        page = _SWATCHES - (len(palette) > _SWATCHES)
        first = bench.label // page * page
        looks = class_looks(palette, bench.theme)
        data, graphed = bench.work.data, bench.camera.graph
        if not data.has_classes:  # in a map, each swatch is a value; in a graph, the click gives it
            colors, output = ramp_colors(THEMES[bench.theme]), bench.viewpoint.output
            looks = tuple(
                ClassLook(exact(swatch_value(data, output, n)), int(colors[n * 255 // 7]), "circle")
                for n in range(_SWATCHES * (not graphed))
            )
        for label, rect in zip(range(first, min(first + page, len(looks))), cells, strict=False):
            choose, chosen = (
                partial(bench.choose_class, label),
                bench.tool == "add" and bench.label == label,
            )
            look = looks[label]
            self.widgets.append(
                Swatch(
                    f"class-{label}",
                    rect,
                    choose,
                    selected=chosen,
                    class_look=look,
                    rimmed=not data.has_classes,
                    tip=f"Add samples of {'class' if data.classes else 'value'} {look.name[:40]}",
                )
            )
        if not looks:
            hint = "A click gives the input and the target"
            self.widgets.append(
                Label("add-hint", cells[0].union(cells[-1]), hint, size=15, muted=True)
            )
        if page < _SWATCHES:
            turn = partial(bench.choose_class, first + page if first + page < len(palette) else 0)
            self.widgets.append(
                Button(
                    "more-classes",
                    cells[-1],
                    turn,
                    icon="pass-forward",
                    look="bare",
                    tip="More classes",
                )
            )

    def _settings(self) -> None:
        bench, work = self.bench, self.bench.work
        self._heading("Algorithm")
        (rect,) = self._row(34, 1)
        name, tip = work.algorithm, ALGORITHMS[work.algorithm].help
        if work.stored and work.is_foreign:
            name, tip = (
                work.stored.algorithm,
                f"Another program wrote this run. An edit trains with {name}.",
            )
        drop = partial(bench.open_menu, "algorithm")
        self.widgets.append(Dropdown("algorithm", rect, drop, name, tip=tip))
        if bench.menu == "algorithm":
            items = [
                Button(
                    name,
                    rect,
                    partial(self._choose_algorithm, name),
                    name,
                    selected=name == work.algorithm and not work.is_foreign,
                    enabled=not algorithm.objection(work.data),
                    tip=algorithm.objection(work.data) or algorithm.help,
                )
                for name, algorithm in ALGORITHMS.items()
            ]
            self.popups = menu(bench, self.px, rect, items)
        for parameter in self._parameters:
            if isinstance(parameter, Number):
                self._number(parameter)
            else:
                self._choice(parameter)

    def _choose_algorithm(self, name: str) -> None:
        self.bench.editor.edit(self.bench.work.with_algorithm(name))

    def _set(self, name: str, value: object, stroke: object = None) -> None:
        self.bench.editor.edit(self.bench.work.with_value(name, value), stroke)

    def _number(self, parameter: Number) -> None:
        bench, name, tip = self.bench, parameter.name, parameter.help
        settings = bench.work.settings
        value = settings.values.get(name)

        def slide(share: float, stroke: object) -> None:
            self._set(name, settings.value_along(parameter, share), stroke)

        text = "" if value is None else exact(float(value))
        label, box = self._row(28, 1.4, 1)
        self._y -= 5 * self._stretch
        typing = bench.typing if bench.typing and bench.typing.parameter == name else None
        start_typing = partial(setattr, bench, "typing", Typing(name, text))
        self.widgets += [
            Label(f"{name}-label", label, _spelled(name), tip=tip),
            ValueField(
                f"{name}-value",
                box,
                start_typing,
                typing.text if typing else text,
                selected=typing is not None,
                untouched=bool(typing and typing.untouched),
                tip=f"Click to type a value, or none for the default. {tip}",
            ),
            Slider(name, self._row(20, 1)[0], settings.share_of(parameter), slide, tip=tip),
        ]

    def _choice(self, parameter: Choice) -> None:
        name, tip = parameter.name, parameter.help
        self.widgets.append(Label(f"{name}-label", self._row(20, 1)[0], _spelled(name), tip=tip))
        cells = self._row(34, *(len(option) + 4 for option in parameter.options))
        for option, rect in zip(parameter.options, cells, strict=True):
            choose, chosen = (
                partial(self._set, name, option),
                self.bench.work.settings.values[name] == option,
            )
            self.widgets.append(
                Button(
                    f"{name}-{option}",
                    rect,
                    choose,
                    option.replace("-", " "),
                    selected=chosen,
                    tip=tip,
                )
            )

    def _figures_now(self, context: Context, dragging: bool) -> dict[str, str]:
        run = context.run
        if len(run.data) > _MOST_COUNTED_LIVE and (dragging or self.bench.transport.playing):
            return dict.fromkeys(run.figures_at(len(run.events)), "…")
        return figures_at(run, context.animation.settled)

    def _score(self, context: Context) -> None:
        bench = self.bench
        self._heading("Network now")
        for name, count in self._figures.items():
            tip, title = story_of(context.run).figures[name], figure_name(name)
            label, number = self._row(22, 1, 1)
            self._y -= 5 * self._stretch
            self.widgets.append(
                Label(f"{name}-label", label, title[0].upper() + title[1:], muted=True, tip=tip)
            )
            self.widgets.append(Label(name, number, count, "mono", align="right", tip=tip))
        self._y += 5 * self._stretch
        if not context.run.data.has_classes:
            return
        self.widgets.append(
            Switch(
                "marks",
                self._row(28, 1)[0],
                bench.switch_marks,
                "Mark errors" if context.run.has_smooth_outputs else "Mark ambiguity and errors",
                selected=bench.overlays.mark_errors,
                tip="Hatches the ambiguous regions, and frames each sample that is not yet "
                "classified correctly.",
            )
        )
