"""The settings that an algorithm declares. Flags, sliders and validation follow from them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real

from rce_sim.data.dataset import Dataset
from rce_sim.data.metric import EUCLIDEAN, Metric
from rce_sim.errors import InputError
from rce_sim.language import gettext, gettext_noop, pgettext
from rce_sim.log.folders import without_folders
from rce_sim.numerals import exact

Value = float | str


def spelled(parameter: str) -> str:
    """As on the command line."""
    return parameter.replace("_", "-")


def written(value: Value) -> str:
    """As it would be typed, but for a path's folders."""
    return without_folders(value) if isinstance(value, str) else exact(value)


def for_sharing(values: Mapping[str, Value]) -> dict[str, Value]:
    """As a file holds them. The user's own rule may take a path, whose folders are left out."""
    return {
        name: without_folders(value) if isinstance(value, str) else value
        for name, value in values.items()
    }


def shown_name(parameter: str) -> str:
    """In the viewer's language. The template takes these words from the algorithms."""
    return pgettext("parameter", spelled(parameter))


def shown_value(value: Value) -> str:
    return pgettext("option", written(value)) if isinstance(value, str) else exact(value)


def shown_setting(parameter: str, value: Value) -> str:
    """Such as "alpha 0.5"."""
    return f"{shown_name(parameter)} {shown_value(value)}"


def automatic(_data: Dataset, **_choices: str) -> None:
    """The default of a parameter that the algorithm does without."""


def around(
    default: Callable[[Dataset], float], widest: float = 5
) -> Callable[[Dataset], tuple[float, float]]:
    """The reach of a length's slider."""

    def reach(data: Dataset) -> tuple[float, float]:
        usual = default(data)
        return usual / 20, usual * widest

    return reach


@dataclass(frozen=True)
class Number:
    name: str
    help: str
    default: Callable[..., float | None]  # given the samples; None leaves it to the algorithm
    low: float
    high: float
    is_length: bool = False  # in the data's units, and above `low` rather than from it
    excludes_ends: bool = False  # it lies strictly between `low` and `high`
    applies: Callable[[Dataset], bool] = lambda _data: True
    whole: bool = False
    # The ends of a logarithmic slider, if its values depend on the samples. Such a value is not
    # carried over to other samples.
    reach: Callable[[Dataset], tuple[float, float]] | None = None
    like: "Number | None" = None  # a parameter that means the same, though its default differs
    follows: tuple[str, ...] = ()  # the choices that its default is also given, as keywords

    @property
    def meaning(self) -> object:
        """A value carries over from one algorithm to another only where this is the same."""
        return (self.like or self).default

    def checked(self, value: object) -> float:
        """`value` as a number. Text may have a decimal comma."""
        try:
            if isinstance(value, bool) or not isinstance(value, str | Real):
                raise ValueError
            number = float(value.replace(",", ".") if isinstance(value, str) else value)
        except (ValueError, OverflowError):
            number = math.nan
        in_range = self.low <= number <= self.high and not (self.is_length and number == self.low)
        if self.excludes_ends:
            in_range = self.low < number < self.high
        if not in_range or (self.whole and number % 1):
            raise InputError(
                self._refusal().format(
                    name=shown_name(self.name), low=self.low, high=self.high, value=value
                )
            )
        return int(number) if self.whole else number + 0  # no negative zero

    def _refusal(self) -> str:
        if self.whole:
            return gettext("{name} must be a whole number from {low:g} to {high:g}, not {value}.")
        if self.excludes_ends:
            return gettext("{name} must be a number above {low:g} and below {high:g}, not {value}.")
        if self.is_length:
            return gettext("{name} must be a number above {low:g}, up to {high:g}, not {value}.")
        return gettext("{name} must be a number from {low:g} to {high:g}, not {value}.")


@dataclass(frozen=True)
class Choice:
    name: str
    help: str
    options: tuple[str, ...]
    implied: str = ""  # the option that goes without saying, if one does
    is_open: bool = False  # any other text will do too

    @property
    def meaning(self) -> object:
        return self.options

    def default(self, _data: Dataset) -> str:
        return self.options[0]

    def checked(self, value: object) -> str:
        if isinstance(value, bool):
            value = str(value).lower()
        if value not in self.options and not self.is_open:
            raise InputError(f"{self.name} must be one of {', '.join(self.options)}, not {value}.")
        return str(value)


Parameter = Number | Choice

# An algorithm that declares it gets its value as text, and measures with `Metric(distance)`.
DISTANCE = Choice(
    "distance",
    gettext_noop(
        "How d is measured. Euclidean is the straight line, and makes circles. Manhattan adds up "
        "the differences, and makes diamonds. Chebyshev takes the largest, and makes squares."
    ),
    tuple(metric.value for metric in Metric),
    implied=EUCLIDEAN.value,
)


def metric_of(settings: Mapping[str, object]) -> Metric:
    """The distance that these settings name. It is Euclidean if they name none."""
    name = settings.get(DISTANCE.name)
    return Metric(name) if name in DISTANCE.options else EUCLIDEAN
