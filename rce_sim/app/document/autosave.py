"""Keeps a draft of unsaved work, and offers the drafts that earlier windows left."""

from functools import partial
from pathlib import Path

from rce_sim.app.document.drafts import Drafts, count_samples, read_draft
from rce_sim.app.document.history import History
from rce_sim.app.document.opener import Finish, Opener
from rce_sim.app.document.recovery import last_changed
from rce_sim.app.document.snapshot import Snapshot
from rce_sim.app.messages import Answer, Message, Messages
from rce_sim.language import gettext, ngettext
from rce_sim.log.algorithm import Progress


class Autosave:
    def __init__(self, history: History, opener: Opener, messages: Messages, folder: Path) -> None:
        self._history = history
        self._opener = opener
        self._messages = messages
        self._folder = folder
        self._drafts = Drafts(folder)
        self._warning: Message | None = None
        self._offer(self._drafts.left_over())

    def update(self, elapsed: float) -> None:
        self._drafts.follow(self._history.current)
        self._drafts.update(elapsed)
        if self._drafts.failing and not self._warning:
            text = gettext("Unsaved work cannot be kept in {folder}. Save it yourself.")
            self._warning = self._messages.warn(text.format(folder=self._folder))
        elif self._warning and not self._drafts.failing:
            self._messages.close(self._warning)
            self._warning = None

    def keep_current(self) -> None:
        """Keep its draft whatever is shown next, even if it only differs in a setting."""
        self._drafts.follow(self._history.current)
        self._drafts.stop_following()

    def close(self) -> None:
        self._drafts.follow(self._history.current)
        self._drafts.close()

    def _offer(self, paths: list[Path]) -> None:
        """Offer the newest of these drafts, and the others after it."""
        if not paths:
            return
        newest, *older = paths
        try:
            samples = count_samples(newest)
            when = last_changed(newest)
        except OSError:  # another window has just taken it
            self._offer(older)
            return

        def read(_progress: Progress) -> Finish:
            snapshot, algorithm = read_draft(newest)
            return partial(self._adopt, snapshot, algorithm, newest)

        def restore() -> None:
            self._opener.start(read)
            self._offer(older)

        def discard() -> None:
            self._drafts.discard([newest])
            self._offer(older)

        answers = [
            Answer("restore", gettext("Restore"), restore),
            Answer("discard", gettext("Discard"), discard),
        ]
        if older:
            label = gettext("Discard all…")
            answers.append(Answer("discard-all", label, partial(self._ask_to_discard, paths)))
        text = ngettext(
            "There is unsaved work: {count:,} sample from {when}.",
            "There is unsaved work: {count:,} samples from {when}.",
            samples,
        )
        self._messages.ask(
            text.format(count=samples, when=when),
            answers,
            can_wait=True,
            again=partial(self._offer, paths),
        )

    def _ask_to_discard(self, paths: list[Path]) -> None:
        text = ngettext(
            "Delete {count} piece of unsaved work for good?",
            "Delete all {count} pieces of unsaved work for good?",
            len(paths),
        )
        answers = [
            Answer("delete", gettext("Delete"), partial(self._drafts.discard, paths)),
            Answer("keep", gettext("Keep"), partial(self._offer, paths)),
        ]
        self._messages.ask(
            text.format(count=len(paths)), answers, again=partial(self._ask_to_discard, paths)
        )

    def _adopt(self, snapshot: Snapshot, algorithm: str, draft: Path) -> None:
        self._drafts.adopt(draft, snapshot.source)
        self._history.push(snapshot)
        if snapshot.algorithm.name != algorithm:
            text = gettext("{rule} is not kept with unsaved work, so {algorithm} trains instead.")
            self._messages.notify(text.format(rule=algorithm, algorithm=snapshot.algorithm.name))
