"""The algorithms: samples and parameters in, a run out. A new one is registered here."""

from collections import ChainMap
from collections.abc import Mapping

from rce_sim.data.dataset import Dataset
from rce_sim.errors import InputError
from rce_sim.learn.algorithm import Algorithm, Progress, RuleLine
from rce_sim.learn.input_compare import INPUT_COMPARE
from rce_sim.learn.neuron_compare import NEURON_COMPARE
from rce_sim.learn.rce import ANY_RULE
from rce_sim.log.run import Run

ALGORITHMS = {algorithm.name: algorithm for algorithm in (NEURON_COMPARE, INPUT_COMPARE)}
DEFAULT_ALGORITHM = NEURON_COMPARE.name
# Every parameter once, as the first algorithm that has it declares it.
PARAMETERS = dict(ChainMap(*({p.name: p for p in a.parameters} for a in ALGORITHMS.values())))


def find_algorithm(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise InputError(f"There is no algorithm {name}. Choose {' or '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]


def learn(
    data: Dataset, name: str, given: Mapping[str, object], progress: Progress | None = None
) -> Run:
    algorithm = find_algorithm(name)
    settings = algorithm.settings(data, given)
    outcome = algorithm.learn(data, progress or (lambda *_: None), **settings)
    return Run(algorithm.name, settings, data, *outcome)


def rule_of(run: Run) -> tuple[RuleLine, ...]:
    known = ALGORITHMS.get(run.algorithm)
    return ANY_RULE if known is None else known.rule(run.parameters)


def effective_settings(run: Run) -> dict[str, str]:
    """The run's settings in words, without those that made no difference to it."""
    idle = ALGORITHMS[run.algorithm].idle(run.data) if run.algorithm in ALGORITHMS else set()
    return {name: text for name, text in run.settings().items() if name not in idle}
