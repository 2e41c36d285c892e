"""A learning rule as it is shown beside the network. Every run carries its own."""

from typing import NamedTuple

from rce_sim.log.folders import without_folders

# The steps that every family has. Each kind of event is a step too, under its name.
PRESENT = "present"  # a sample gets its turn
TEST = "test"  # a probe is answered
DONE = "done"


class RuleLine(NamedTuple):
    """A line of pseudocode or of a program, which is lit during `step`."""

    text: str
    step: str


class Rule(NamedTuple):
    lines: tuple[RuleLine, ...]
    unused: tuple[str, ...] = ()  # parameters that made no difference on these samples
    implied: tuple[str, ...] = ()  # parameters whose value goes without saying
    first_line: int = 0  # where the lines are a program's source: the number of the first


class Fault(NamedTuple):
    """Why the user's own rule was stopped."""

    full_text: str  # with the file and the line; only for the user's own terminal and window
    line: int = 0

    @property
    def message(self) -> str:
        """For whatever is saved or drawn."""
        return without_folders(self.full_text)


def line_step(number: int) -> str:
    """The step during which a line of a program is lit."""
    return f"line {number}"
