"""The panes that each family draws in its own way. They are imported on first use."""

from rce_sim.playback.camera import is_graphed
from rce_sim.render.pane import Context, Pane


def own_panes(context: Context) -> list[type[Pane]]:
    """The input space comes first."""
    space, *others = _PANES[context.run.family](context)
    if context.scene.camera.plane.is_orbiting:
        from rce_sim.render.space.spheres import SpherePane, shows_spheres

        space = SpherePane if shows_spheres(context) else space
    return [space, *others]


def _rce(_context: Context) -> list[type[Pane]]:
    from rce_sim.render.rce import network, space

    return [space.DiscPane, network.RceNetworkPane]


def _rbf(context: Context) -> list[type[Pane]]:
    from rce_sim.render.rbf import chart, graph, map, network

    space = graph.GraphPane if is_graphed(context.run) else map.MapPane
    return [space, network.RbfNetworkPane, chart.ChartPane]


_PANES = {"rce": _rce, "rbf": _rbf}
