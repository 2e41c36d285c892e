"""The controls in the corner of the input space: fit, the view, and the slice."""

from functools import partial

from pygame import Rect

from rce_sim.app.ui.fields import Dropdown, Slider
from rce_sim.app.ui.popups import Plate, menu
from rce_sim.app.ui.transport_bar import command_button
from rce_sim.app.ui.widgets import Button, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.render.layout import BELLS
from rce_sim.render.pane import Context

_WIDTH = 640  # units, with everything in it


class ViewBar:
    """Lays out its controls from the right."""

    def __init__(self, bench: Workbench, context: Context) -> None:
        self._bench, self._px, space = bench, context.px, context.layout.space
        self._squeeze = min(1, (space.width - context.px(80)) / context.px(_WIDTH))
        self._right, self._top = space.right - context.px(12), space.bottom - context.px(78)
        plane, graph = bench.viewpoint.goal.plane, context.scene.camera.graph
        if graph:  # its bells are at the bottom
            self._top = self._top - round(BELLS * space.height) - context.px(8)
        fit = self._cell(58 if plane.across else 58 / self._squeeze)
        self.widgets: list[Widget] = [command_button(bench, "fit", fit, text="Fit")]
        self.popups: list[Widget] = []
        if not plane.across:
            return
        viewpoint, features = bench.viewpoint, context.run.data.features
        self.widgets.append(
            command_button(bench, "slice", self._cell(66), text="Slice", selected=plane.sliced)
        )
        for axis in (1, 0):
            self._feature_menu(axis, features, plane.features)
        name = "3-D" if len(features) == 3 else "Principal"
        tip = (
            "Drag to turn it" if len(features) == 3 else "The plane in which the samples vary most"
        )
        overview = Button(
            "overview",
            self._cell(96),
            lambda: viewpoint.turn_to(viewpoint.overview()),
            name,
            selected=plane.features is None,
            tip=tip,
        )
        self.widgets.append(overview)
        if plane.sliced:
            cell = self._cell(150)
            rail = cell.inflate(-self._px(16), -self._px(14))
            tip = "Moves the slice. With the Inspect tool, a click puts it through a sample."
            slider = Slider(
                "depth",
                rail,
                viewpoint.slice_share,
                lambda at, _: viewpoint.move_slice(at),
                tip=tip,
            )
            self.widgets += [Plate("depth-plate", cell), slider]

    def _cell(self, units: float) -> Rect:
        width = self._px(units * self._squeeze)
        self._right -= width + self._px(6)
        return Rect(self._right + self._px(6), self._top, width, self._px(34))

    def _feature_menu(
        self, axis: int, names: tuple[str, ...], pair: tuple[int, int] | None
    ) -> None:
        bench, name, cell = self._bench, ("across", "up")[axis], self._cell(126)
        text, tip = names[pair[axis]] if pair else name.title(), f"The feature that runs {name}"
        self.widgets.append(Dropdown(name, cell, partial(bench.open_menu, name), text, tip=tip))
        if bench.menu == name:
            items = [
                Button(
                    f"{name}-{index}",
                    cell,
                    partial(bench.viewpoint.look_along, axis, index),
                    feature,
                    selected=pair is not None and pair[axis] == index,
                )
                for index, feature in enumerate(names)
            ]
            self.popups = menu(bench, self._px, cell.inflate(self._px(90), 0), items)
