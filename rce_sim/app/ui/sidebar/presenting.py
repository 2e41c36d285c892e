"""The buttons that compare, record and present."""

from functools import partial

from rce_sim.app.ui.menus import Item, command_button, command_item, menu_button
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext


def add_presenting(rows: Rows) -> None:
    bench, current = rows.bench, rows.bench.document.current
    rows.go_to_last()
    compare, record, present = gettext("Compare"), gettext("Record…"), gettext("Present")
    left, middle, right = rows.cells_for(34, compare, record, present)
    is_comparing = current.versus is not None
    has_samples = len(current.data) > 0
    if bench.player.transport.loop:
        tip = gettext("Record the marked range, or what you do")
    else:
        tip = gettext("Record the run, or what you do")
    items = partial(_record_items, bench)
    rows.widgets += [
        command_button(
            bench, "compare", left, text=compare, selected=is_comparing, enabled=has_samples
        ),
        menu_button(bench, "record-menu", middle, items, text=record, has_arrow=False, tip=tip),
        command_button(bench, "present", right, text=present),
    ]


def _record_items(bench: Workbench) -> list[Item]:
    if bench.player.transport.loop:
        as_format = gettext("The marked range as {format}")
        turning = gettext("The marked range as MP4, turning")
        as_page = gettext("The marked range as a web page")
    else:
        as_format = gettext("The run as {format}")
        turning = gettext("The run as MP4, turning")
        as_page = gettext("The run as a web page")
    choices = {
        "record-mp4": as_format.format(format="MP4"),
        "record-webm": as_format.format(format="WebM"),
        "record-gif": as_format.format(format="GIF"),
        "record-html": as_page,
    }
    if bench.view.camera.plane.is_orbiting:
        choices["record-turning"] = turning
    choices["record-png"] = gettext("This moment as PNG")
    if bench.lecture.waiting:
        choices["record-tour"] = gettext("The tour as MP4")
        choices["record-tour-html"] = gettext("The tour as a web page")
        choices["record-slides"] = gettext("Each step of the tour as PNG")
    choices["record-live"] = (
        gettext("Stop recording live") if bench.recorder.live else gettext("What I do, live")
    )
    return [command_item(bench, name, text) for name, text in choices.items()]
