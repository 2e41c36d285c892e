"""The sidebar: one module a section.

It shows what the first minute needs. The rest is one click away, at each section's heading.
"""

from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.menus import command_button
from rce_sim.app.ui.sidebar.data import add_data, data_height
from rce_sim.app.ui.sidebar.draw import draw_card
from rce_sim.app.ui.sidebar.presenting import add_presenting
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.ui.sidebar.score import add_score, score_height
from rce_sim.app.ui.sidebar.settings import add_settings, settings_height
from rce_sim.app.ui.sidebar.tools import add_tools
from rce_sim.app.ui.transport_bar import tool_buttons
from rce_sim.app.ui.widgets import Widget
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.render.pane import Context

_FIXED_ROWS = 586  # units, of the rows that are always there


def sidebar(bench: Workbench, context: Context, dragging: bool) -> list[Widget]:
    current = bench.document.current
    varying = data_height(current) + settings_height(current) + score_height(context)
    rows = Rows(bench, context, _FIXED_ROWS + varying)
    title, tools = rows.cells(34, 2.7, 1)
    if bench.lecture.waiting:
        back = gettext("Back to tour")
        rows.widgets.append(command_button(bench, "what-if", title, text=back, selected=True))
    else:
        rows.widgets.append(Label("title", title, "RCE Sim", "bold", 26))
    rows.widgets += tool_buttons(bench, tools)
    rows.skip(6)
    tiles = add_data(rows)
    add_tools(rows)
    add_settings(rows)
    add_score(rows, context, dragging)
    add_presenting(rows)
    return rows.widgets + draw_card(bench, context.px, under=tiles)
