"""One sentence about what is happening, with the real numbers."""

from typing import NamedTuple

from rce_sim.data.cells import looks_numeric
from rce_sim.log.run import Run

# Text, or the index of a class or a target, which stands for its name in its color.
Words = tuple[str | int, ...]


class Caption(NamedTuple):
    title: str
    words: Words
    counter: str = ""

    def text(self, run: Run) -> str:
        return "".join(w if isinstance(w, str) else spoken(run, w) for w in self.words)


def spoken(run: Run, label: int) -> str:
    """A class's name within a sentence, where a bare number would be confusing."""
    name = str(run.data.names[label])
    return f"class {name}" if run.data.has_classes and looks_numeric(name) else name
