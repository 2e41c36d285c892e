"""Turns a [[chapter]] table of a tour's file into a chapter."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from rce_sim.data.builtin import BUILT_IN, OPENING_SET
from rce_sim.data.notices import scale_notice
from rce_sim.data.roles import column_list
from rce_sim.errors import InputError
from rce_sim.language import gettext
from rce_sim.lesson.fields import FIGURE, Fields, filled
from rce_sim.lesson.figures import Figures, figures_of
from rce_sim.lesson.steps import directed, playhead_at, steps_of
from rce_sim.lesson.tour import Chapter
from rce_sim.log.algorithm import Progress, no_progress
from rce_sim.study.registry import find_algorithm, parameters
from rce_sim.study.scoring import scored
from rce_sim.study.sources import Notify, Request, open_source, vary
from rce_sim.study.testing import file_in
from rce_sim.view.scene import CHARTS, Scene, chosen_panes

_BEHIND_SLIDES = "intro"


def chapter_of(
    fields: Fields, folder: Path, notify: Notify, progress: Progress | None, is_ours: bool
) -> Chapter:
    """Train a chapter's runs and lay out its steps. `is_ours` says that it is built in."""
    if _has_only_words(fields):
        return _slide(fields)
    scene = _trained(fields, folder, notify, progress)
    named = set(FIGURE.findall(str(fields)))
    figures = figures_of(scene, named, progress or no_progress)
    return _narrated(fields, scene, figures, is_ours)


def _has_only_words(fields: Fields) -> bool:
    steps = fields.get("step", [])
    are_plain = all(isinstance(step, dict) and step.keys() <= {"text", "seconds"} for step in steps)
    names_a_figure = FIGURE.search(str(fields)) is not None  # which takes a run
    is_plain = bool(fields) and fields.keys() <= {"title", "text", "step"}
    return is_plain and are_plain and not names_a_figure


def _slide(fields: Fields) -> Chapter:
    """A title slide. Every scene has a run, though this one does not show it."""
    scene = Scene.of(open_source(_BEHIND_SLIDES, Request(), print))
    steps = steps_of(fields | {"step": fields.get("step") or [{}]}, scene, figures={})
    steps = directed(steps, fields.get("step", []), scene)
    return Chapter(filled(fields.get("title", ""), {}), scene, steps, is_slide=True)


def _trained(fields: Fields, folder: Path, notify: Notify, progress: Progress | None) -> Scene:
    """A chapter's run or runs, with their scores if it shows them."""
    source = fields.get("source", OPENING_SET)
    given = fields.get("parameters", {}) | {n: fields[n] for n in parameters() if n in fields}
    given = {name.replace("-", "_"): value for name, value in given.items()}
    request = Request(
        algorithm=find_algorithm(fields["algorithm"]) if "algorithm" in fields else None,
        parameters=given,
        features=column_list(fields.get("features")),
        targets=column_list(fields.get("target")),
        target_kind=fields.get("target_kind"),
        shuffle=fields.get("shuffle"),
        standardize=fields.get("standardize"),
        encoding=fields.get("encoding"),
        decimal=fields.get("decimal"),
        test=folder / fields["test"] if file_in(fields.get("test")) else fields.get("test"),
        samples=fields.get("samples"),
        noise=fields.get("noise"),
        seed=fields.get("seed"),
    )
    run = open_source(source if source in BUILT_IN else folder / source, request, notify, progress)
    if request.standardize is None and (notice := scale_notice(run.data)):
        notify(notice)
    scene = Scene.of(run)
    if "versus" in fields:
        other = vary(run, fields["versus"], progress)
        scene = Scene.of(other, versus=run)
    scene = replace(scene, panes=chosen_panes(fields.get("panes")))
    if _shows_scores(fields, scene):
        scene = scored(scene, progress or no_progress)
    return scene


def _shows_scores(fields: Fields, scene: Scene) -> bool:
    """Whether a chapter needs its scores, which take far longer than its training."""
    steps = [step for step in fields.get("step", []) if isinstance(step, dict)]
    texts = [fields.get("text", ""), *(step["text"] for step in steps if "text" in step)]
    if steps and "text" in steps[0]:
        del texts[0]  # the chapter's own is never shown
    has_captions = not all(str(text).strip() for text in texts)  # the last one tells the score
    has_new_samples = scene.overlays.new_samples or any(step.get("new") for step in steps)
    has_chart = not scene.panes.isdisjoint(CHARTS)
    return has_captions or has_new_samples or has_chart or scene.versus is not None


def _narrated(table: Fields, scene: Scene, figures: Figures, is_ours: bool) -> Chapter:
    """The chapter about a trained scene. The user's own words are never translated."""
    reworded = partial(_narrated, table, scene, figures, is_ours)
    fields = _translated(table) if is_ours else table
    run = (scene.versus or scene.pacing).run
    scene = scene.seen(fields.get("view"), fields.get("slice"), fields.get("turn", 0))
    scene = scene.following(fields.get("follow", False))

    steps = steps_of(fields, scene, figures)
    camera = scene.camera
    probes = [step.overlays.probe for step in steps if step.overlays.probe]
    if probes:
        camera = camera.including(run.data.scaling.apply(np.array(probes)))
    opening = replace(
        scene, playhead=playhead_at(fields.get("from", "start"), scene), camera=camera
    )
    steps = directed(steps, fields.get("step", []), opening)
    title = filled(fields.get("title", run.data.name), figures)
    return Chapter(title, opening, steps, _names(fields, figures), reworded=reworded)


def _translated(table: Fields) -> Fields:
    """A chapter or a step of the built-in tour, in the language of the moment."""
    words: Fields = {key: gettext(table[key]) for key in ("title", "text") if key in table}
    if "names" in table:
        words["names"] = [gettext(name) for name in table["names"]]
    if "step" in table:
        words["step"] = [_translated(step) for step in table["step"]]
    return table | words


def _names(fields: Fields, figures: Figures) -> tuple[str, ...]:
    """What a chapter calls its two runs, if it says."""
    names = fields.get("names")
    if names is None:
        return ()
    if "versus" not in fields or [type(name) for name in names] != [str, str]:
        raise InputError('names is for a chapter with versus, and lists two, as in ["A", "B"].')
    return tuple(" ".join(filled(name, figures).split()) for name in names)
