"""The sidebar: data, tools, the algorithm's settings, and how the network is doing."""

import math
from functools import partial

from pygame import Rect

from rce_sim.app.fields import Dropdown, Label, Slider, Swatch, Switch, Thumbnail, ValueField
from rce_sim.app.popups import menu
from rce_sim.app.transport_bar import command_button, tool_buttons
from rce_sim.app.widgets import Button, Widget
from rce_sim.app.workbench import Typing, Workbench
from rce_sim.data.builtin import BUILT_IN
from rce_sim.learn import ALGORITHMS
from rce_sim.learn.algorithm import Choice, Number
from rce_sim.log.network import Score
from rce_sim.numerals import exact
from rce_sim.render.pane import Context
from rce_sim.render.theme import class_looks

# In units: all rows at their least, and at their most.
_TIGHT, _ROOMY = 821, 990
_SWATCHES = 8
_SHORTEST, _LONGEST = 1 / 20, 5  # a length's slider, in multiples of its default
_MOST_COUNTED_LIVE = 30_000  # samples; more are counted whenever the playhead rests
_SCORE_TIPS = (
    "Samples for which only their own class’s output fires.",
    "Samples for which only another class’s output fires.",
    "Samples for which several outputs fire.",
    "Samples for which no output fires.",
)


def _spelled(name: str) -> str:
    return name.replace("-", " ").capitalize()


class Sidebar:
    """Lays out its rows from the top down, a little tighter or looser to fill the height."""

    def __init__(self, bench: Workbench, context: Context, dragging: bool) -> None:
        self.bench, self.px = bench, context.px
        self.widgets: list[Widget] = []
        self.popups: list[Widget] = []
        self._area = context.layout.sidebar.inflate(-2 * self.px(16), -2 * self.px(12))
        self._y = float(self._area.top)
        self._stretch = min(self._area.height / _TIGHT, self.px.unit * _ROOMY / _TIGHT)
        self._section_gap = min(self.px(24), (self._area.height - _TIGHT * self._stretch) / 4)
        self._title()
        self._data()
        self._tools()
        self._settings()
        self._score(context, dragging)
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
        tiles = self._row(46, 1, 1, 1, 1) + self._row(46, 1, 1, 1, 1)
        for name, rect in zip(BUILT_IN, tiles, strict=True):
            choose, chosen = partial(bench.choose_set, name), bench.work.data.name == name
            tip = f"The built-in set “{name}”"
            self.widgets.append(
                Thumbnail(name, rect, choose, name, selected=chosen, theme=bench.theme, tip=tip)
            )
        opening, saving = self._row(34, 1, 1)
        shuffle, blank, undo, redo = self._row(34, 2.1, 1.8, 1, 1)
        self.widgets += [
            command_button(bench, "clear", blank, text="Clear"),
            command_button(bench, "open", opening, text="Open…"),
            Button(
                "save-menu",
                saving,
                partial(setattr, bench, "menu", "save"),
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
                partial(setattr, bench, "menu", "record"),
                "Record…",
                tip=f"Record the {what}, or what you do",
            ),
            command_button(bench, "present", present, text="Present"),
        ]
        choices = {
            f"record-{kind}": f"The {what} as {kind.upper()}".replace("WEBM", "WebM")
            for kind in ("mp4", "webm", "gif")
        }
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
        for label, rect in zip(range(first, min(first + page, len(palette))), cells, strict=False):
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
                    tip=f"Add samples of class {look.name[:40]}",
                )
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
        known = ALGORITHMS.get(work.algorithm)
        tip = (
            known.help
            if known
            else f"Another program wrote this run. An edit trains with {work.trainable}."
        )
        drop = partial(setattr, bench, "menu", "algorithm")
        self.widgets.append(Dropdown("algorithm", rect, drop, _spelled(work.algorithm), tip=tip))
        if bench.menu == "algorithm":
            items = [
                Button(
                    name,
                    rect,
                    partial(self._choose_algorithm, name),
                    _spelled(name),
                    selected=name == work.algorithm,
                    tip=algorithm.help,
                )
                for name, algorithm in ALGORITHMS.items()
            ]
            self.popups = menu(bench, self.px, rect, items)
        algorithm = ALGORITHMS[work.trainable]
        for parameter in algorithm.parameters:
            if parameter.name in algorithm.idle(work.data):
                continue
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
        value, usual = (float(v[name]) for v in (bench.work.values, bench.work.sheet.defaults))
        low, high = parameter.low, parameter.high
        if parameter.is_length:
            low, high = (math.log(usual * factor) for factor in (_SHORTEST, _LONGEST))
        share = ((math.log(value) if parameter.is_length else value) - low) / (high - low)

        def slide(share: float, stroke: object) -> None:
            along = low + share * (high - low)
            rounded = float(f"{math.exp(along):.2g}") if parameter.is_length else round(along, 2)
            self._set(name, min(rounded, parameter.high), stroke)

        label, box = self._row(28, 1.4, 1)
        self._y -= 5 * self._stretch
        typing = bench.typing if bench.typing and bench.typing.parameter == name else None
        start_typing = partial(setattr, bench, "typing", Typing(name, exact(value)))
        self.widgets += [
            Label(f"{name}-label", label, _spelled(name), tip=tip),
            ValueField(
                f"{name}-value",
                box,
                start_typing,
                typing.text if typing else exact(value),
                selected=typing is not None,
                untouched=bool(typing and typing.untouched),
                tip=f"Click to type a value. {tip}",
            ),
            Slider(name, self._row(20, 1)[0], min(1, max(0, share)), slide, tip=tip),
        ]

    def _choice(self, parameter: Choice) -> None:
        name, tip = parameter.name, parameter.help
        self.widgets.append(Label(f"{name}-label", self._row(20, 1)[0], _spelled(name), tip=tip))
        cells = self._row(34, *(len(option) + 4 for option in parameter.options))
        for option, rect in zip(parameter.options, cells, strict=True):
            choose, chosen = (
                partial(self._set, name, option),
                self.bench.work.values[name] == option,
            )
            self.widgets.append(
                Button(f"{name}-{option}", rect, choose, _spelled(option), selected=chosen, tip=tip)
            )

    def _score(self, context: Context, dragging: bool) -> None:
        bench, run = self.bench, context.run
        self._heading("Network now")
        counts = ["…"] * len(Score._fields)
        if len(run.data) <= _MOST_COUNTED_LIVE or not (dragging or bench.transport.playing):
            counts = [f"{count:,}" for count in run.score_at(context.animation.settled)]
        for name, count, tip in zip(Score._fields, counts, _SCORE_TIPS, strict=True):
            label, number = self._row(22, 1, 1)
            self._y -= 5 * self._stretch
            self.widgets.append(Label(f"{name}-label", label, name.title(), muted=True, tip=tip))
            self.widgets.append(Label(name, number, count, "mono", align="right", tip=tip))
        self._y += 5 * self._stretch
        self.widgets.append(
            Switch(
                "marks",
                self._row(26, 1)[0],
                bench.switch_marks,
                "Mark ambiguity and errors",
                selected=bench.overlays.mark_errors,
                tip="Hatches the ambiguous regions, and frames each sample that is not yet "
                "classified correctly.",
            )
        )
