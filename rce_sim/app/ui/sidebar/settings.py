"""The algorithm, and a control for each parameter that it declares."""

import re
from functools import partial

from rce_sim.app.document.snapshot import Snapshot
from rce_sim.app.ui.fields import Label, Slider, ValueField
from rce_sim.app.ui.menus import Item, Title, menu_button
from rce_sim.app.ui.sidebar.curves import curve_of
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.log.parameters import Choice, Number, Parameter, shown_name, shown_value
from rce_sim.numerals import exact

_CURVE_ROOM = 14  # units, like the rows
_NUMBER_ROW, _CHOICE_ROW = 60 + _CURVE_ROOM, 36


def settings_height(current: Snapshot) -> int:
    shown = _shown_parameters(current)
    return sum(_NUMBER_ROW if isinstance(p, Number) else _CHOICE_ROW for p in shown)


def _shown_parameters(current: Snapshot) -> list[Parameter]:
    """Choices are seldom changed, so one has a row only while it is not at its default."""
    settings, data = current.settings, current.data
    return [
        p
        for p in settings.parameters(data)
        if isinstance(p, Number) or settings.values[p.name] != p.default(data)
    ]


def add_settings(rows: Rows) -> None:
    current = rows.bench.document.current
    rows.start_section()
    heading = rows.heading("algorithm", gettext("Algorithm"))
    choices = [p for p in current.settings.parameters(current.data) if isinstance(p, Choice)]
    if choices:
        items = partial(_items_of_choices, rows.bench, choices)
        tip = ", ".join(_label_of(choice.name) for choice in choices)
        rows.add_more("choices-menu", heading, items, tip)
    _add_algorithm(rows)
    for parameter in _shown_parameters(current):
        if isinstance(parameter, Number):
            _add_number(rows, parameter)
        else:
            _add_choice(rows, parameter)


def _add_algorithm(rows: Rows) -> None:
    bench = rows.bench
    current = bench.document.current
    if current.stored and current.is_foreign:
        text = current.stored.algorithm
        tip = gettext("This log’s program is not loaded. An edit trains with {algorithm}.")
        tip = tip.format(algorithm=current.algorithm.name)
    else:
        text = current.algorithm.name
        tip = gettext(current.algorithm.help)
    items = partial(_algorithm_items, bench)
    rows.widgets.append(menu_button(bench, "algorithm", rows.row(34), items, text=text, tip=tip))
    rows.skip(4)


def _algorithm_items(bench: Workbench) -> list[Item]:
    current = bench.document.current
    items = [
        Item(
            algorithm.name,
            partial(bench.document.choose_algorithm, algorithm),
            algorithm.name,
            selected=algorithm is current.algorithm and not current.is_foreign,
            enabled=not algorithm.objection(current.data),
            aside=algorithm.family.upper(),
            tip=algorithm.objection(current.data) or gettext(algorithm.help),
        )
        for algorithm in bench.document.algorithms()
    ]
    own_rule = Item(
        "own-rule",
        bench.document.opener.ask_for_rule,
        gettext("Your own rule…"),
        enabled=current.data.has_classes,
        starts_group=True,
        tip=gettext("A Python function that creates and shrinks neurons"),
    )
    return [*items, own_rule]


def _add_number(rows: Rows, parameter: Number) -> None:
    document, window = rows.bench.document, rows.bench.window
    settings = document.current.settings
    name = parameter.name
    tip = gettext(parameter.help)
    outline, about_curve = curve_of(rows.bench.curves, settings, parameter)
    if rows.bench.player.quiz.shown:  # a curve tells how the run ends
        outline, about_curve = None, ""

    def slide(share: float, stroke: object) -> None:
        document.set_parameter(name, settings.value_along(parameter, share), stroke)

    value = settings.values.get(name)
    text = "" if value is None else exact(float(value))
    typing = window.typing if window.typing and window.typing.parameter == name else None
    field_tip = gettext("Click to type a value, or none for the default. {help}")
    label, box = rows.cells(30, 1.4, 1)
    rows.skip(-5)
    rows.widgets += [
        Label(f"{name}-label", label, _label_of(name), tip=tip),
        ValueField(
            f"{name}-value",
            box,
            partial(window.start_typing, name, text),
            typing.entry.text if typing else text,
            selected=typing is not None,
            untouched=typing is not None and typing.entry.all_selected,
            tip=field_tip.format(help=tip),
        ),
        Slider(
            name,
            rows.row(20 + _CURVE_ROOM),
            settings.share_of(parameter),
            slide,
            outline,
            knob_part=20 / (20 + _CURVE_ROOM),
            tip=about_curve or tip,
        ),
    ]
    rows.skip(3)


def _add_choice(rows: Rows, parameter: Choice) -> None:
    bench, name = rows.bench, parameter.name
    tip = gettext(parameter.help)
    text = _option_text(str(bench.document.current.settings.values[name]))
    label, box = rows.cells(30, 1, 1.9)
    items = partial(_option_items, bench, parameter)
    rows.widgets += [
        Label(f"{name}-label", label, _label_of(name), tip=tip),
        menu_button(bench, f"{name}-menu", box, items, text=text, margin=9, tip=tip),
    ]


def _option_items(bench: Workbench, choice: Choice) -> list[Item]:
    chosen = bench.document.current.settings.values[choice.name]
    return [
        Item(
            f"{choice.name}-{option}",
            partial(bench.document.set_parameter, choice.name, option),
            _option_text(option),
            selected=option == chosen,
            tip=gettext(choice.help),
        )
        for option in choice.options
    ]


def _items_of_choices(bench: Workbench, choices: list[Choice]) -> list[Item]:
    items: list[Item] = []
    for choice in choices:
        items.append(
            Title(f"{choice.name}-title", text=_label_of(choice.name), starts_group=bool(items))
        )
        items += _option_items(bench, choice)
    return items


def _label_of(name: str) -> str:
    return re.sub("[-_]", " ", shown_name(name)).capitalize()


def _option_text(option: str) -> str:
    return shown_value(option).replace("-", " ")
