"""Turns the [[chapter.step]] tables of a tour's file into steps."""

import re
from itertools import islice

from rce_sim.data.dataset import LARGEST_VALUE
from rce_sim.errors import InputError
from rce_sim.lesson.fields import NUMBER, STEP_KEYS, Fields, checked, filled, within
from rce_sim.lesson.figures import Figures
from rce_sim.lesson.looks import aimed
from rce_sim.lesson.questions import questions_from, why_no_quiz
from rce_sim.lesson.tour import Step, playhead_after
from rce_sim.view.new_samples import why_no_new_samples, why_no_shade
from rce_sim.view.probe import completed
from rce_sim.view.scene import Overlays, Scene

_LONGEST_STEP = 600  # seconds
_MOST_QUESTIONS = 100
_SHOWN_FIRST = {"text", "to", "probe", "neuron"}  # a step with these plays before its questions


def steps_of(fields: Fields, scene: Scene, figures: Figures) -> list[Step]:
    """A chapter's steps, and one more for each of its probes."""
    text = fields.get("text", "")
    speed = fields.get("speed", 1)
    tables = fields.get("step") or [{"to": "end"}]
    if not all(isinstance(probe, list) for probe in fields.get("probes", [])):
        raise InputError("probes must be a list of points, such as [[1, 2], [3, 4]].")
    tables = tables + [{"probe": probe} for probe in fields.get("probes", [])]
    steps = []
    for number, table in enumerate(tables, 1):
        with within(f"step {number}"):
            step = {"text": text, "speed": speed} | checked(table, STEP_KEYS)
            text = step["text"]  # it stays up until a step brings its own
            steps.append(_step(step | {"text": filled(text, figures)}, scene))
    return steps


def directed(steps: list[Step], tables: list[Fields], opening: Scene) -> list[Step]:
    """The steps with their speeds, cameras and quizzes. A chapter's probes have no table."""
    done: list[Step] = []
    for index, step in enumerate(steps):
        table = tables[index] if index < len(tables) else {}
        with within(f"step {index + 1}"):
            start = playhead_after(done, opening)
            ready = aimed(_timed(step, table, start), table.get("look"), opening, done)
            done += _with_quiz(ready, table, opening, done)
    return done


def _step(fields: Fields, scene: Scene) -> Step:
    run = scene.pacing.run
    probe = fields.get("probe")
    neuron = fields.get("neuron")
    if not 0.05 <= fields["speed"] <= 64:
        raise InputError(f"speed must be from 0.05 to 64, not {fields['speed']}.")
    if neuron is not None and not 1 <= neuron <= len(run.network):
        raise InputError(f"neuron must be from 1 to {len(run.network)}, not {neuron}.")
    if probe is not None:
        features = len(run.data.features)
        numeric = all(type(value) in NUMBER and abs(value) <= LARGEST_VALUE for value in probe)
        if not numeric or len(probe) not in (min(2, features), features):
            raise InputError(f"a probe must list {min(2, features)} numbers, not {probe}.")
        probe = completed(run.data, probe)
    if fields.get("new") and (reason := why_no_new_samples(scene)):
        raise InputError(f"there are no new samples to show. {reason}")
    if fields.get("guess") and (reason := why_no_shade(scene)):
        raise InputError(f"the best guess cannot be shaded. {reason}")
    overlays = Overlays(
        probe,
        pinned=None if neuron is None else neuron - 1,
        mark_errors=fields.get("marks", False),
        numbered=fields.get("numbers", False),
        new_samples=fields.get("new", scene.overlays.new_samples),
        best_guess=fields.get("guess", False),
    )
    to = playhead_at(fields["to"], scene) if "to" in fields else None
    return Step(fields["text"], to, fields["speed"], overlays)


def _timed(step: Step, table: Fields, start: float) -> Step:
    """The step at the speed that makes it last its `seconds`, if it gives them."""
    if "seconds" not in table:
        return step
    seconds = table["seconds"]
    if "speed" in table:
        raise InputError("give either seconds or speed.")
    if not 0.1 <= seconds <= _LONGEST_STEP:
        raise InputError(f"seconds must be from 0.1 to {_LONGEST_STEP}, not {seconds}.")
    if step.to is None or step.to == start:
        return step._replace(seconds=seconds)
    return step._replace(speed=abs(step.to - start) / seconds)


def _with_quiz(step: Step, table: Fields, opening: Scene, earlier: list[Step]) -> list[Step]:
    """The step, and the questions that it asks for. `opening` is the chapter's first scene."""
    count = int(table.get("quiz", 0))
    if not count:
        return [step]
    if not 1 <= count <= _MOST_QUESTIONS:
        raise InputError(f"quiz must be true, or from 1 to {_MOST_QUESTIONS}, not {count}.")
    if reason := why_no_quiz(opening):
        raise InputError(f"there can be no quiz. {reason}")

    start = playhead_after([*earlier, step], opening)
    questions = list(islice(questions_from(opening.pacing, start), count))
    if len(questions) < count:
        raise InputError(
            f"quiz is {count}, but the run has only {len(questions)} more to ask. "
            "Ask fewer questions, or ask earlier."
        )
    steps = [] if _SHOWN_FIRST.isdisjoint(table) else [step]
    asking = step._replace(
        text="",
        overlays=step.overlays._replace(probe=None, pinned=None),
        camera=step.camera if "look" in table else None,
        follow=0,  # a camera that followed the action would point at the answer
    )
    return steps + [asking._replace(to=each.answered_at, question=each) for each in questions]


def playhead_at(place: object, scene: Scene) -> float:
    """The playhead of "start", "end", "pass 2", "sample 5" or a number of events."""
    pacing, samples = scene.pacing, len(scene.pacing.run.data)
    sample = re.fullmatch(r"sample ([0-9]{1,9})", str(place))
    if sample and pacing.run.turns.are_samples and 1 <= int(sample[1]) <= samples:
        return pacing.showing_sample(int(sample[1]) - 1)
    passes = {f"pass {n}": stop for n, stop in enumerate(pacing.pass_stops[:-1].tolist(), 1)}
    named = {"start": 0.0, "end": pacing.duration, **passes}
    if isinstance(place, int) and 0 <= place <= pacing.steps:
        return pacing.after_events(place)
    if place not in named:
        turns = f'"sample 1" to "sample {samples}", ' if pacing.run.turns.are_samples else ""
        raise InputError(
            f'the run has no place {place!r}. Give "start", "end", "pass 1" to '
            f'"pass {len(passes)}", {turns}or a number of events up to {pacing.steps}.'
        )
    return float(named[str(place)])
