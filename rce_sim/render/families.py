"""The panes that each family draws in its own way."""

from collections.abc import Callable

from rce_sim.playback.camera import is_graphed
from rce_sim.render.pane import Context, Pane
from rce_sim.render.rbf.chart import ChartPane
from rce_sim.render.rbf.graph import GraphPane
from rce_sim.render.rbf.map import MapPane
from rce_sim.render.rbf.network import RbfNetworkPane
from rce_sim.render.rce.network import RceNetworkPane
from rce_sim.render.rce.space import DiscPane
from rce_sim.render.spheres import SpherePane, shows_spheres

_PANES: dict[str, Callable[[Context], list[type[Pane]]]] = {
    "rce": lambda _context: [DiscPane, RceNetworkPane],
    "rbf": lambda context: [
        GraphPane if is_graphed(context.run) else MapPane,
        RbfNetworkPane,
        ChartPane,
    ],
}


def own_panes(context: Context) -> list[type[Pane]]:
    """The input space comes first."""
    space, *others = _PANES[context.run.family](context)
    return [SpherePane if shows_spheres(context) else space, *others]
