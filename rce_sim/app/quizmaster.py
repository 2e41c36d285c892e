"""The quiz's commands: what starting, answering and stopping do to the rest of the window."""

from rce_sim.app.messages import Messages
from rce_sim.app.player import Player
from rce_sim.app.viewport import Viewport
from rce_sim.language import gettext
from rce_sim.lesson.questions import why_no_quiz


class Quizmaster:
    def __init__(self, player: Player, view: Viewport, messages: Messages) -> None:
        self._player = player
        self._view = view
        self._messages = messages

    def toggle(self) -> None:
        if self._player.quiz.shown:
            self._player.quiz.stop()
            self._tell_tally()
        elif reason := why_no_quiz(self._player.scene()):
            self._messages.notify(reason, briefly=True)
        else:
            self._view.pin(None)  # its life would tell the future
            self._view.place_probe(None)
            self._player.quiz.start()

    def refuse_in_tour(self) -> None:
        """Say how to get a quiz, unless the tour is asking one of its own."""
        if not self._player.quiz.shown:
            text = gettext("For a quiz, leave the tour with Y, and then press Q.")
            self._messages.notify(why_no_quiz(self._player.scene()) or text, briefly=True)

    def answer(self, number: int) -> None:
        if self._player.quiz.shown:
            self._player.pause_tour()
            self._player.quiz.choose(number)

    def step(self, direction: int) -> bool:
        """Returns whether the step was the quiz's."""
        if not self._player.quiz.step(direction):
            return False
        self._player.pause_tour()
        self._player.update_quiz()
        if not self._player.quiz.shown:  # that was the last sample
            self._tell_tally()
        return True

    def _tell_tally(self) -> None:
        tally = self._player.quiz.tally
        if tally.answered:
            text = gettext("The quiz is over: {right:,} of {answered:,} right.")
            self._messages.notify(text.format_map(tally._asdict()), briefly=True)
