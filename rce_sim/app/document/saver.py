"""Saving, which never holds up a frame and never replaces a table that was opened."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from weakref import WeakSet

from rce_sim.app.document.dialogs import Dialogs
from rce_sim.app.document.history import History
from rce_sim.app.document.snapshot import Snapshot, Source
from rce_sim.app.document.trainer import Trainer
from rce_sim.app.jobs import Job
from rce_sim.app.messages import Answer, Messages
from rce_sim.data.dataset import Dataset
from rce_sim.data.splits import without_test
from rce_sim.data.table import Table, write_csv
from rce_sim.errors import InputError
from rce_sim.files import check_not_in_use, check_writable, csv_file, is_same_file
from rce_sim.language import gettext, gettext_noop
from rce_sim.log.algorithm import Progress
from rce_sim.log.saving import SUFFIX
from rce_sim.study.run_files import is_run_file

_KINDS = {SUFFIX: gettext_noop("Run"), ".csv": gettext_noop("Samples")}


class Saver:
    def __init__(
        self, history: History, trainer: Trainer, dialogs: Dialogs, messages: Messages
    ) -> None:
        self._history = history
        self._trainer = trainer
        self._dialogs = dialogs
        self._messages = messages
        self._opened_paths: list[Path] = []
        self._sources: WeakSet[Source] = WeakSet()  # those that were opened or saved
        self.jobs: list[Job[tuple[Path, Snapshot]]] = []
        self.note_opened(history.current.source)

    def note_opened(self, source: Source) -> None:
        self._sources.add(source)
        if source.path and source.path not in self._opened_paths:
            self._opened_paths.append(source.path)

    def ask_to_save_run(self) -> None:
        self._ask_to_save(gettext("Save the run"), SUFFIX)

    def ask_to_save_samples(self) -> None:
        self._ask_to_save(gettext("Save the samples"), ".csv", self._stem("samples"))

    def _ask_to_save(self, title: str, suffix: str, stem: str = "") -> None:
        if not len(self._history.current.data):
            raise InputError(gettext("There are no samples to save yet."))
        save = partial(self._start_saving, self._history.current)
        self.ask_where(title, _KINDS, suffix, save, stem)

    def ask_where(
        self,
        title: str,
        kinds: Mapping[str, str],
        suffix: str,
        write: Callable[[Path], None],
        stem: str = "",
    ) -> None:
        """Ask for a file to `write`. A name that ends in none of the `kinds` is given `suffix`.

        The name that is suggested is `stem`, or else that of the samples and the algorithm.
        """

        def chosen(path: Path, confirmed: bool) -> None:
            if path.suffix.lower() not in kinds:
                path = Path(f"{path}{suffix}")
                confirmed = False
            self.write_if_allowed([path], partial(write, path), confirmed)

        patterns = [(gettext(kinds[suffix]), f"*{suffix}")]
        stem = stem or self._stem(self._history.current.algorithm.name.removesuffix(".py"))
        self._dialogs.show(title, patterns, on_choice=chosen, save_as=stem + suffix)

    def _stem(self, ending: str) -> str:
        """Such as "moons-dda", with only what any system and any dialog takes in a name."""
        samples = Path(self._history.current.data.name).stem[:60]
        return "-".join(re.findall(r"\w+", f"{samples} {ending}"))

    def write_if_allowed(
        self, paths: Sequence[Path], write: Callable[[], None], confirmed: bool = False
    ) -> None:
        """Ask before any of the files is replaced, unless the user has `confirmed` that."""
        for path in paths:
            self._check_allowed(path)
        existing = [path for path in paths if path.exists()]
        if confirmed or not existing:
            write()
            return
        answers = [
            Answer("replace", gettext("Replace"), write),
            Answer("cancel", gettext("Cancel")),
        ]
        if len(existing) == 1:
            text = gettext("{file} exists. Replace it?")
        else:
            text = gettext("{file} to {last} exist. Replace them?")
        text = text.format(file=existing[0].name, last=existing[-1].name)
        self._messages.ask(text, answers, again=partial(self.write_if_allowed, paths, write))

    def _check_allowed(self, path: Path) -> None:
        check_writable(path)
        opened = [other for other in self._opened_paths if is_same_file(other, path)]
        # A run may replace a run. A table has columns and rows that saving would not bring back.
        if opened and not (path.suffix.lower() == SUFFIX and all(map(is_run_file, opened))):
            raise InputError(
                gettext(
                    "{file} is a file that you opened, so it stays as it is. Choose another name."
                ).format(file=path.name)
            )
        check_not_in_use(path)

    def _start_saving(self, asked_about: Snapshot, path: Path) -> None:
        snapshot = self._history.current  # with the edits made while the dialog was open
        if snapshot.source is not asked_about.source:  # other samples have come, such as a tour's
            snapshot = asked_about
        run = self._trainer.run_of(snapshot)

        def save(progress: Progress) -> tuple[Path, Snapshot]:
            if path.suffix.lower() == SUFFIX:
                (run or snapshot.train(progress)).save(path)
            else:
                _save_samples(snapshot.data, path)
            return path, snapshot

        self.jobs.append(Job(save))

    def update(self) -> None:
        """Collect the jobs that have finished."""
        for job in [job for job in self.jobs if job.future.done()]:
            self.jobs.remove(job)
            with self._messages.showing_errors():
                path, snapshot = job.future.result()
                self._note_saved(path, snapshot)

    def _note_saved(self, path: Path, snapshot: Snapshot) -> None:
        if path.suffix.lower() == SUFFIX:
            for source in self._sources:
                source.note_replaced(path)
            self._sources.add(snapshot.source)
            snapshot.mark_saved(path)
        self._messages.notify(gettext("Saved {path}").format(path=path), briefly=True)

    def close(self) -> None:
        for job in self.jobs:
            job.finishes_within(None)
        self.update()


def _save_samples(data: Dataset, path: Path) -> None:
    table = Table.of(without_test(data))  # those that are held out too
    with csv_file(path) as file:
        write_csv(file, table.names, table.columns)
