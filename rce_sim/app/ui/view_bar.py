"""The controls in the corner of the input space: fit, the view, and the slice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from rce_sim.app.ui.fields import Slider
from rce_sim.app.ui.menus import Item, command_button, menu_button
from rce_sim.app.ui.popups import Plate
from rce_sim.app.ui.widgets import Button, Widget
from rce_sim.app.viewport import Viewport
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.render.layout import BELLS, Scale
from rce_sim.render.pane import Context
from rce_sim.view.camera import ONLY_SLICES

# In units.
_NARROWEST_MENU, _WIDEST_MENU = 110, 240
_NARROWEST_SLIDER, _WIDEST_SLIDER = 80, 150


class _Row:
    """Hands out its room from the right."""

    def __init__(self, context: Context) -> None:
        px, space = context.px, context.layout.space
        self._px = px
        self.free = Rect(space.left + px(12), space.bottom - px(78), space.width - px(24), px(34))
        if context.scene.camera.graph:  # its bells are at the bottom
            self.free.top -= round(BELLS * space.height) + px(8)

    def cell(self, width: int) -> Rect:
        cell = self.free.move_to(width=max(1, min(width, self.free.width)), right=self.free.right)
        self.free.width -= cell.width + self._px(6)
        return cell

    def width_for(self, text: str) -> int:
        return self._px.font(17).width(text) + self._px(24)

    def cell_for(self, text: str) -> Rect:
        return self.cell(self.width_for(text))


def view_bar(bench: Workbench, context: Context) -> list[Widget]:
    view, px, row = bench.view, context.px, _Row(context)
    plane = view.cameras.goal.plane
    text = gettext("Fit")
    widgets: list[Widget] = [command_button(bench, "fit", row.cell_for(text), text=text)]
    if not plane.across:
        return widgets
    if view.shows_distances:
        text = gettext("Leave true distances")
        tip = gettext("Back to the view as it was  (Esc)")
        leave = Button("leave-distances", row.cell_for(text), view.leave_distances, text, tip=tip)
        return [*widgets, leave]

    text = gettext("Slice")
    widgets.append(
        command_button(bench, "slice", row.cell_for(text), text=text, selected=plane.sliced)
    )
    features = context.run.data.shown_features
    overview = _overview_button(view, len(features))
    # The slider's room is kept while there is none, so that Slice moves no other button.
    room = row.free.width - row.width_for(overview.text) - px(_NARROWEST_SLIDER + 18)
    needed = row.width_for(max(features, key=len)) + px(18)
    width = max(min(needed, px(_WIDEST_MENU)), px(_NARROWEST_MENU))
    width = min(width, max(room // 2, px(60)))

    def axis_menu(
        name: str, label: str, tip: str, chosen: int | None, choose: Callable[[int], None]
    ) -> Widget:
        text = label if chosen is None else features[chosen]
        items = partial(_feature_items, name, features, chosen, choose)
        return menu_button(bench, name, row.cell(width), items, text=text, margin=9, tip=tip)

    across, up = plane.features or (None, None)
    tip = gettext("The feature that runs up")
    widgets.append(axis_menu("up", gettext("Up"), tip, up, view.put_up))
    tip = gettext("The feature that runs across")
    widgets.append(axis_menu("across", gettext("Across"), tip, across, view.put_across))
    widgets.append(replace(overview, rect=row.cell_for(overview.text)))
    if plane.sliced:
        widgets += _slice_slider(view, px, row.cell(px(_WIDEST_SLIDER)))
    return widgets


def _feature_items(
    menu: str, features: Sequence[str], chosen: int | None, choose: Callable[[int], None]
) -> list[Item]:
    return [
        Item(f"{menu}-{number}", partial(choose, number), feature, selected=number == chosen)
        for number, feature in enumerate(features)
    ]


def _overview_button(view: Viewport, features: int) -> Button:
    """Returns it without a place."""
    if features == 3:
        text = gettext("3-D")
        tip = gettext("Drag to turn it")
    else:
        text = gettext("Principal")
        tip = gettext("The plane in which the samples vary most")
    return Button(
        "overview",
        Rect(),
        view.show_overview,
        text,
        selected=view.cameras.goal.plane.features is None,
        enabled=not view.needs_slices,
        tip=gettext(ONLY_SLICES) if view.needs_slices else tip,
    )


def _slice_slider(view: Viewport, px: Scale, cell: Rect) -> list[Widget]:
    slider = Slider(
        "depth",
        cell.inflate(-px(16), -px(14)),
        view.slice_share,
        lambda share, _stroke: view.move_slice(share),
        tip=gettext("Moves the slice. With the Inspect tool, a click puts it through a sample."),
    )
    return [Plate("depth-plate", cell), slider]
