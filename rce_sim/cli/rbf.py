"""An RBF run as text."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.cli.markdown import row
from rce_sim.log.rbf.events import RbfEvent
from rce_sim.log.rbf.network import winners
from rce_sim.log.rbf.run import RbfRun
from rce_sim.numerals import counted, exact, point_text
from rce_sim.playback.rbf.captions import stop_reason


def summary(run: RbfRun) -> dict[str, str]:
    mse, wrong = run.fit
    score = "" if wrong is None else f"{len(run.data) - wrong:,} correct, {wrong:,} wrong, "
    return {
        "Stop": f"{run.stop}. {stop_reason(run)}.",
        "Network": counted(len(run.network), "hidden neuron")
        + f", rank {run.rank:,}" * _solves_once(run),
        "Samples": f"{score}MSE {mse:.6g}",
    }


def _solves_once(run: RbfRun) -> bool:
    return len(run.events.solves) == 1 and len(run.network) > 0


def as_json(run: RbfRun) -> dict[str, Any]:
    network = run.network
    neurons = zip(
        network.centers.tolist(), network.spreads.tolist(), network.weights.tolist(), strict=True
    )
    return {
        "mse": run.mse,
        **({"rank": run.rank} if _solves_once(run) else {}),
        "normalized": network.normalized,
        "bias": network.bias.tolist(),
        "neurons": [{"center": c, "spread": s, "weights": w} for c, s, w in neurons],
    }


def predict(run: RbfRun, points: Floats) -> tuple[dict[str, list[str]], Floats]:
    data, outputs = run.data, run.network.outputs(points)
    if data.has_classes:
        labels = winners(data, outputs)
        return {"prediction": [str(data.classes[label]) for label in labels]}, labels.astype(
            np.float64
        )
    names = (
        [f"prediction_{name}" for name in data.targets] if outputs.shape[1] > 1 else ["prediction"]
    )
    return dict(
        zip(names, ([exact(v) for v in c] for c in outputs.T.tolist()), strict=True)
    ), outputs


def steps(run: RbfRun) -> Iterator[str]:
    yield row("Pass", "Action", "Neuron", "Center", "Spread", "Weights", "Bias", "MSE")
    yield "|--:|---|--:|---|--:|---|---|--:|"
    for event in run.events:
        yield row(
            event.pass_number,
            _action(event),
            "" if event.neuron is None else event.neuron + 1,
            _numbers(event.center),
            f"{event.spread:.6g}" if event.spread and event.kind in ("create", "width") else "",
            _numbers(event.weights),
            _numbers(event.bias),
            "" if event.mse is None else f"{event.mse:.6g}",
        )


def _action(event: RbfEvent) -> str:
    if event.sample is not None:
        return f"create on sample {event.sample + 1}"
    return (
        f"move to the mean of {counted(event.members, 'sample')}" if event.members else event.kind
    )


def _numbers(values: Floats | None) -> str:
    """A solve's weights have a row a neuron, and are listed output by output."""
    if values is None or not values.size:
        return ""
    return " ".join(point_text(each, most=12, digits=6) for each in np.atleast_2d(values.T)[:12])
