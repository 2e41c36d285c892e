"""The algorithms: samples and parameters in, a run out. A new one is registered here."""

from collections import ChainMap
from collections.abc import Mapping

from rce_sim.data.dataset import Dataset
from rce_sim.errors import InputError
from rce_sim.learn.algorithm import Algorithm, Number, Progress, RuleLine
from rce_sim.learn.rbf import common as rbf
from rce_sim.learn.rbf.kernel import GRNN, PNN
from rce_sim.learn.rbf.kmeans import KMEANS
from rce_sim.learn.rbf.newrb import NEWRB
from rce_sim.learn.rbf.newrbe import NEWRBE
from rce_sim.learn.rce import common as rce
from rce_sim.learn.rce.input_compare import INPUT_COMPARE
from rce_sim.learn.rce.neuron_compare import NEURON_COMPARE
from rce_sim.log.run import Run, Value

ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (NEURON_COMPARE, INPUT_COMPARE, NEWRB, NEWRBE, KMEANS, PNN, GRNN)
}
_ANY_RULE = {"rce": rce.ANY_RULE, "rbf": rbf.ANY_RULE}
# Every parameter once, as the first algorithm that has it declares it; for its flag.
PARAMETERS = dict(ChainMap(*({p.name: p for p in a.parameters} for a in ALGORITHMS.values())))


def find_algorithm(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise InputError(f"There is no algorithm {name}. Choose from {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]


def default_algorithm(data: Dataset) -> str:
    return (NEURON_COMPARE if data.has_classes else NEWRB).name


def algorithm_of(run: Run) -> Algorithm | None:
    """None for a log that another program wrote."""
    known = ALGORITHMS.get(run.algorithm)
    return known if known and isinstance(run, known.family) else None


def learn(
    data: Dataset, name: str, given: Mapping[str, object], progress: Progress | None = None
) -> Run:
    algorithm = find_algorithm(name)
    if objection := algorithm.objection(data):
        raise InputError(objection)
    settings = algorithm.settings(data, given)
    if not len(data):  # an empty canvas
        return unlearned(data, name, settings)
    outcome = algorithm.learn(data, progress or (lambda *_: None), **settings)
    return algorithm.family(algorithm.name, settings, data, *outcome)


def unlearned(data: Dataset, name: str, settings: Mapping[str, Value], stop: str = "") -> Run:
    """The samples and settings, with no events."""
    family = ALGORITHMS[name].family
    return family(name, settings, data, family.no_events(), 1, stop)


def without_lengths(values: Mapping[str, Value]) -> dict[str, Value]:
    """Those that still mean the same once the features are in other units."""
    lengths = {name for name, p in PARAMETERS.items() if isinstance(p, Number) and p.is_length}
    return {name: value for name, value in values.items() if name not in lengths}


def rule_of(run: Run) -> tuple[RuleLine, ...]:
    known = algorithm_of(run)
    return _ANY_RULE[run.family] if known is None else known.rule(run.parameters)


def effective_settings(run: Run) -> dict[str, str]:
    """The run's settings in words, without those that made no difference to it."""
    idle = known.idle(run.data) if (known := algorithm_of(run)) else set()
    return {name: text for name, text in run.settings().items() if name not in idle}
