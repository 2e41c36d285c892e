"""The buttons that compare, record and present."""

from functools import partial

from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.ui.transport_bar import command_button
from rce_sim.app.ui.widgets import Button


def add_showing(rows: Rows) -> None:
    bench = rows.bench
    rows.go_to_last()
    compare, record, present = rows.cells(34, 1.08, 1.04, 0.95)
    what = "marked range" if bench.transport.loop else "run"
    rows.widgets += [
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
    rows.command_menu("record", record, choices)
