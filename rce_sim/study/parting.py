"""Where two runs on the same samples first part, and what each of them does there."""

from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from rce_sim.data.distances import distances
from rce_sim.language import gettext, ngettext, pgettext
from rce_sim.log.records import Record
from rce_sim.log.run import Run
from rce_sim.numerals import point_text

_PRECISION = 1e-6  # another program may round what it writes


class Parting(NamedTuple):
    event: int  # as many events are equal
    leader: Run  # the run whose next event comes first


def first_parting(one: Run, other: Run) -> Parting | None:
    """None if they have the same events."""
    records = zip_longest(one.family.records(one)[1], other.family.records(other)[1])
    for index, (own, theirs) in enumerate(records):
        if own is None or theirs is None or not _are_alike(own, theirs):
            return Parting(index, min(one, other, key=lambda run: _rank(run, index)))
    return None


def _are_alike(own: Record, theirs: Record) -> bool:
    """Judged by what both say. Which line of a program did it makes no difference."""
    for key in own.keys() & theirs.keys() - {"line"}:
        a, b = own[key], theirs[key]
        if a == b or a is None or b is None:
            continue
        if isinstance(a, str | int):
            return False
        mine, yours = np.array(a, np.float64), np.array(b, np.float64)
        if mine.shape != yours.shape or not np.allclose(mine, yours, _PRECISION, 0):
            return False
    return True


def _rank(run: Run, index: int) -> tuple[float, ...]:
    """Orders the two next events: by their turn, and then by their neuron."""
    if index == len(run.events):
        return (np.inf,)
    return run.turns.of_events.item(index), run.events.neuron.item(index)


def parting_sentences(parting: Parting, runs: list[tuple[str, Run]]) -> list[str]:
    """The place, and then what each of the named runs does there."""
    return [_place(parting), *(_next_step(parting, name, run) for name, run in runs)]


def _place(parting: Parting) -> str:
    index, run = parting
    sample = run.events.sample.item(index)
    fields: dict[str, object] = {"number": run.events.pass_number.item(index), "count": index}
    if sample < 0 or not run.data.has_classes:
        return ngettext(
            "The runs first part in pass {number:,}, after {count:,} equal event.",
            "The runs first part in pass {number:,}, after {count:,} equal events.",
            index,
        ).format_map(fields)
    fields["sample"] = sample + 1
    fields["label"] = run.data.shown_names[run.data.labels[sample]]
    fields["point"] = point_text(run.data.measured[sample], most=4)
    return ngettext(
        "The runs first part in pass {number:,}, at sample {sample:,}, {label} at {point}, "
        "after {count:,} equal event.",
        "The runs first part in pass {number:,}, at sample {sample:,}, {label} at {point}, "
        "after {count:,} equal events.",
        index,
    ).format_map(fields)


def _next_step(parting: Parting, name: str, run: Run) -> str:
    """What one of the runs does where they part."""
    index, leader = parting
    log = run.events
    neuron, sample = leader.events.neuron.item(index), leader.events.sample.item(index)
    is_new = neuron >= log.neurons_after(index)
    own_rank, first_rank = _rank(run, index), _rank(leader, index)
    if own_rank == first_rank or (own_rank[0] == first_rank[0] and is_new):
        return _event(name, run, index)
    if is_new or neuron < 0 or sample < 0:
        return gettext("{run}: no change here.").format(run=name)
    return gettext("{run}: neuron {neuron:,} stays as it is, with d = {d:.7g} and r = {r}.").format(
        run=name,
        neuron=neuron + 1,
        d=_distance(run, index, neuron, sample),
        r=_radius_text(log.radii_after(index).item(neuron)),
    )


def _event(name: str, run: Run, index: int) -> str:
    log = run.events
    neuron, sample = log.neuron.item(index), log.sample.item(index)
    old_radius = log.old_radius.item(index)
    kind = pgettext("event", log.kind_at(index).name)
    fields: dict[str, object] = {"run": name, "kind": kind}
    if neuron < 0:
        return gettext("{run}: {kind}, with its own result.").format_map(fields)
    fields["neuron"] = neuron + 1
    fields["r"] = _radius_text(log.radius.item(index))
    if sample >= 0 and old_radius >= 0:
        fields["d"] = _distance(run, index, neuron, sample)
        fields["old"] = _radius_text(old_radius)
        template = gettext("{run}: {kind} neuron {neuron:,}, with d = {d:.7g} and r = {old} → {r}.")
    else:
        center = run.network_at(index + 1).centers[neuron]
        fields["center"] = point_text(center, most=4, digits=7)
        template = gettext("{run}: {kind} neuron {neuron:,}, at {center} with r = {r}.")
    return template.format_map(fields)


def _radius_text(radius: float) -> str:
    return "∞" if radius == np.inf else f"{radius:.7g}"


def _distance(run: Run, count: int, neuron: int, sample: int) -> float:
    center = run.scaled_centers_at(count)[neuron]
    return float(distances(center[:, None], run.data.points[sample, :, None], run.metric).item())
