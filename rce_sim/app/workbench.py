"""The parts of the window put together, and the few actions that concern several of them."""

import secrets
from copy import copy
from dataclasses import replace
from pathlib import Path

from rce_sim.app.document.curves import Curves
from rce_sim.app.document.document import Document
from rce_sim.app.document.scorer import Scorer
from rce_sim.app.document.snapshot import Snapshot
from rce_sim.app.lecture import Lecture
from rce_sim.app.messages import Messages
from rce_sim.app.player import Player
from rce_sim.app.quizmaster import Quizmaster
from rce_sim.app.recorder import Recorder
from rce_sim.app.viewport import Viewport
from rce_sim.app.window_state import WindowState
from rce_sim.catalogs import find_language
from rce_sim.data.names import differ_only_in_names
from rce_sim.language import current_language, gettext, set_language
from rce_sim.lesson.tour import Tour
from rce_sim.log.run import Run
from rce_sim.preferences import remember_language
from rce_sim.render.renderer import Painter
from rce_sim.view.camera import ONLY_SLICES
from rce_sim.view.cards import Target
from rce_sim.view.new_samples import why_no_new_samples, why_no_shade
from rce_sim.view.scene import CHARTS, Chrome, Scene


class Workbench:
    """Each part owns its state and knows nothing of the workbench, which hands news along."""

    def __init__(
        self,
        scene: Scene,
        drafts: Path,
        theme: str = "dark",
        playing: bool = False,
        path: Path | None = None,
    ) -> None:
        self.messages = Messages()
        self.document = Document(
            Snapshot.of_scene(scene, path), self.messages, drafts, self._open_tour
        )
        self.view = Viewport(scene, self.document.shown)
        self.player = Player(scene, playing)
        self.scorer = Scorer(scene)
        self.curves = Curves()
        self.window = WindowState(theme)
        self.recorder = Recorder(self.document.saver, self.messages, drafts)
        self.lecture = Lecture(
            self.document, self.view, self.player, self.window, self.messages, self._load
        )
        self.quizmaster = Quizmaster(self.player, self.view, self.messages)
        self.painter = Painter()
        self.first_language = current_language()  # the menu keeps it, even if it is a file
        self._data_folder = drafts.parent
        self._point_out(scene, goes_to_difference=True)

    @property
    def run(self) -> Run:
        """The run that is on screen."""
        return self.player.transport.pacing.run

    @property
    def playing(self) -> bool:
        return self.player.playing and not self.window.blank

    @property
    def edits_allowed(self) -> bool:
        """Whether the mouse may edit samples: only while the tools that do it are in view."""
        tools_shown = self.window.showing_sidebar or not len(self.run.data)
        is_watching = self.window.presenting or self.player.comparing or self.player.quiz.shown
        return tools_shown and not is_watching

    def scene(self, hover: Target | None = None) -> Scene:
        """Returns everything that the next frame depends on."""
        scene = self.player.scene()
        overlays = self.view.overlays._replace(
            hover=hover, loop=self.player.transport.loop, numbered=self.view.numbered
        )
        tour = self.player.tour
        if tour and scene.heading and overlays.probe not in (None, tour.scene.overlays.probe):
            # The presenter's own probe: its caption takes the place of the tour's words.
            scene = replace(scene, heading=scene.heading._replace(words=()))
        panes = scene.panes
        if self.window.chart_swapped and panes & CHARTS:
            panes ^= CHARTS
        return replace(
            scene,
            panes=panes,
            scrubbing=self.window.scrubbing,
            shows_buttons=self.window.shows_buttons,
            camera=self.view.camera,
            follow=0,  # the camera has seen to that
            overlays=overlays,
            size=self.window.size,
            density=self.window.density,
            theme=self.window.theme,
            chrome=self.window.chrome,
            is_blank=self.window.blank,
        )

    def update(self, elapsed: float) -> bool:
        """Let time pass. Returns whether the picture may have changed."""
        changed = False
        if not self.window.blank:
            changed |= self._play(elapsed)
            changed |= self.view.cameras.update(elapsed)
        changed |= self.document.update(elapsed)
        changed |= self.lecture.update(elapsed)
        changed |= self._score(elapsed)
        changed |= self.recorder.update(elapsed)
        changed |= self.messages.update(elapsed)
        return changed

    def _score(self, elapsed: float) -> bool:
        # A run that is being retrained is on its way out, and a tour has the scores that it shows.
        if self.document.is_training or (self.player.tour and self.player.tour.running):
            self.scorer.cancel()
            return False
        was_done = self.scorer.is_done
        with self.messages.showing_errors():
            if scene := self.scorer.update(elapsed, self.document.history.in_stroke):
                self.player.take_scores(scene)
        return self.scorer.is_done and not was_done

    def trace_curves(self, elapsed: float, is_idle: bool) -> bool:
        """Work on the sliders' curves if nothing else goes on. Returns whether one has changed."""
        self.curves.follow(self.document.current)
        scores = self.player.scene().scores
        is_scored = self.scorer.is_done and scores and scores.new and not self.document.is_training
        if is_idle and is_scored and self.window.chrome is Chrome.SIDEBAR:
            return self.curves.work(elapsed)
        self.curves.cancel()
        return False

    def _play(self, elapsed: float) -> bool:
        self.lecture.give_way_to_edits()
        transport = self.player.transport
        moving = self.player.playing or transport.moving
        if moving:
            transport.advance(elapsed)
            self.view.keep_in_span(transport.playhead)
        if tour := self.player.tour:
            if tour.update(elapsed):
                self.lecture.follow()
            else:
                moving |= self.view.cameras.lead(tour.camera, tour.cue)
        else:
            moving |= self.view.follower.update(self.player.scene(), transport)
        self.player.update_quiz()
        return moving

    def show_newest_run(self) -> None:
        """Put the newest edit's run on screen, if it has been trained."""
        self.lecture.give_way_to_edits()
        self.curves.follow(self.document.current)
        if scene := self.document.poll_training():
            before = self.player.scene()
            if _is_renamed(before.pacing.run, scene.pacing.run):
                self._load_renamed(scene)
            else:
                self._load(scene)
                is_mended = _is_mended(before, scene)
                if is_mended:  # show the two equal networks
                    self.player.transport.jump(scene.pacing.duration)
                self._point_out(scene, is_mended or _follows_difference(before, scene))
        self.view.limit_class(len(self.document.current.palette))

    def _load(self, scene: Scene) -> None:
        self.player.load(self.scorer.follow(scene))
        self.view.load(scene, self.document.shown)

    def _load_renamed(self, scene: Scene) -> None:
        """It is the same run, so the playhead, the overlays and a quiz stay where they are."""
        playhead = self.player.transport.playhead
        overlays = self.view.overlays
        quiz = copy(self.player.quiz)
        self._load(scene)
        self.player.transport.jump(playhead)
        self.view.set_overlays(overlays)
        self.player.quiz = quiz
        quiz.reword()

    def _point_out(self, scene: Scene, goes_to_difference: bool) -> None:
        """Say where compared runs part, or why the user's own rule has stopped."""
        if scene.difference and goes_to_difference:
            self.messages.notify(scene.difference.text)
            if scene.difference.playhead is not None:
                self.player.transport.jump(scene.difference.playhead)
        if fault := scene.pacing.run.fault:
            self.messages.notify(fault.full_text)

    # Playing, with or without a tour

    def start_tour(self, tour: Tour, running: bool, path: Path | None = None) -> None:
        self.lecture.start(tour, running, path)

    def _open_tour(self, path: Path) -> None:
        self.lecture.reader.open(path)

    def toggle_play(self) -> None:
        if self.player.quiz.shown and not self.player.tour:
            self.step(1)
        elif self.player.tour and not self.player.transport.playing:
            self.player.tour.toggle()
            self.lecture.follow()
        else:
            self.player.transport.toggle()

    def step(self, direction: int) -> None:
        if self.quizmaster.step(direction):
            return
        if self.player.tour is None:
            self.player.transport.step_event(direction)
        elif self.player.tour.step(direction):
            self.lecture.follow()

    def start_slideshow(self) -> None:
        """Do what a clicker's play button means."""
        if self.player.tour is None:
            self.window.toggle_fullscreen()
            return
        if not self.playing:
            self.toggle_play()
        self.window.fullscreen = True

    def choose_language(self, source: str) -> None:
        """`source` is a code or a file. Whatever holds words is made anew."""
        set_language(find_language(source))
        remember_language(current_language(), self._data_folder)
        self.messages.reword()
        self.player.quiz.reword()
        self.lecture.reword()

    # Switches that say why, where they have nothing to show

    def toggle_new_samples(self) -> None:
        if reason := why_no_new_samples(self.scene()):
            self.messages.notify(reason, briefly=True)
        else:
            self.view.toggle_new_samples()

    def toggle_best_guess(self) -> None:
        if reason := why_no_shade(self.scene()):
            self.messages.notify(reason, briefly=True)
        else:
            self.view.toggle_best_guess()

    def toggle_follow(self) -> None:
        """In a tour, the camera goes back to where the tour has it."""
        if self.player.tour:
            self.view.cameras.hand_back()
            return
        self.view.follower.toggle()
        if self.view.follower.is_leading:
            self.messages.notify(gettext("The camera follows the action."), briefly=True)
        else:
            self.messages.notify(gettext("The camera stays on the whole."), briefly=True)

    def toggle_slice(self) -> None:
        if self.view.needs_slices:
            self.messages.notify(gettext(ONLY_SLICES), briefly=True)
        else:
            self.view.toggle_slice()

    # Edits that also change the view

    def toggle_comparison(self) -> None:
        document, current = self.document, self.document.current
        if current.versus:
            document.edit(current.with_versus(None))
        elif not document.is_training and len(current.data):
            document.edit(current.with_versus(self.run))
            text = gettext("This run is pinned. Now change a setting, or shuffle.")
            self.messages.notify(text, briefly=True)

    def toggle_distances(self) -> None:
        if self.view.offers_distances and self.view.overlays.pinned is None:
            text = gettext("Click a neuron’s center first, to measure from there.")
            self.messages.notify(text, briefly=True)
        self.view.toggle_distances()

    def shuffle(self) -> None:
        if len(self.document.current.data) < 2:
            return
        shuffled = self.document.current.shuffled(secrets.randbits(32))
        self.view.number_while_shown(shuffled)
        self.document.edit(shuffled)
        if self.document.current is shuffled:  # and not waiting for an answer
            text = gettext("Shuffled. The numbers show the new order.")
            self.messages.notify(text, briefly=True)

    def finish_typing(self) -> None:
        """Set the typed value. One that is refused raises, and leaves the parameter as it was."""
        typing = self.window.typing
        self.window.stop_typing()
        if typing and not typing.entry.all_selected:
            self.document.set_parameter(typing.parameter, typing.entry.text or None)
            self.messages.clear_notices()

    def escape(self) -> None:
        """Back out of one thing. It never quits."""
        window, opener = self.window, self.document.opener
        if window.showing_help or window.menu or opener.column_choice:
            window.close_help()
            window.close_menu()
            opener.close_columns()
        elif opener.job or self.document.own_rule.job or self.document.is_training:
            self.document.cancel_job()
        elif self.lecture.reader.is_opening:
            self.lecture.reader.cancel()
        elif messages := self.messages.visible(window.presenting):
            self.messages.close(messages[-1])
        elif self.playing and self.player.tour:
            window.fullscreen = False
        elif self.player.quiz.shown and not self.player.tour:
            self.quizmaster.toggle()
        elif self.view.shows_distances:
            self.view.leave_distances()
        elif self.view.has_selection:
            self.view.clear_selection()
        else:
            window.fullscreen = False
            window.presenting = self.player.tour is not None

    def close(self) -> None:
        self.lecture.reader.cancel()
        self.scorer.cancel()
        self.curves.cancel()
        try:
            self.document.close()
        finally:
            self.recorder.close()


def _is_renamed(before: Run, after: Run) -> bool:
    return before.events is after.events and differ_only_in_names(before.data, after.data)


def _is_mended(before: Scene, after: Scene) -> bool:
    """Whether an edit has removed the last difference from a saved run."""
    if not (before.difference and after.difference and after.versus):
        return False
    became_same = after.difference.are_same and not before.difference.are_same
    return became_same and bool(after.versus.run.file_name)


def _follows_difference(before: Scene, after: Scene) -> bool:
    """The playhead goes there when a run is opened to compare with, and then stays with it."""
    if before.versus is None or after.versus is None:
        return False
    was_there = before.difference is not None and before.difference.playhead == before.playhead
    return was_there or before.versus.run is not after.versus.run
