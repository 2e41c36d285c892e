"""Opening a file or choosing other columns: read in the background, and undone like any edit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rce_sim.app.document.column_choice import ColumnChoice, Question
from rce_sim.app.document.dialogs import Dialogs
from rce_sim.app.document.history import History
from rce_sim.app.document.own_rule import OwnRule
from rce_sim.app.document.saver import Saver
from rce_sim.app.document.snapshot import Snapshot, Source
from rce_sim.app.jobs import Job
from rce_sim.app.messages import Answer, Messages
from rce_sim.data.columns import select_columns
from rce_sim.data.dataset import Dataset
from rce_sim.data.notices import contradiction_notice, uneven_scales
from rce_sim.data.readers import read_table
from rce_sim.data.splits import without_test
from rce_sim.data.table import UnclearTableError
from rce_sim.language import gettext
from rce_sim.lesson.tour import is_tour_file
from rce_sim.log.algorithm import Progress
from rce_sim.log.run import Run
from rce_sim.rce.own.algorithm import is_rule_file
from rce_sim.study.run_files import is_run_file
from rce_sim.study.sources import Request, StandardizedNotice, open_source, standardized_if_uneven
from rce_sim.study.testing import TestChoice, file_in, with_test
from rce_sim.view.comparison import are_comparable, tested_like

_TABLES = (
    "*.csv *.tsv *.tab *.txt *.dat *.data *.xlsx *.xls *.ods *.json *.jsonl *.arff *.libsvm *.svm "
    "*.npy *.npz *.mat"
)

Finish = Callable[[], None]  # what is left to do on the window's thread


class Opener:
    def __init__(
        self,
        history: History,
        saver: Saver,
        own_rule: OwnRule,
        dialogs: Dialogs,
        messages: Messages,
        open_tour: Callable[[Path], None],
    ) -> None:
        self._open_tour = open_tour
        self._history = history
        self._saver = saver
        self._own_rule = own_rule
        self._dialogs = dialogs
        self._messages = messages
        self.job: Job[Finish] | None = None
        self.column_choice: ColumnChoice | None = None  # while its card is open

    def start(self, task: Callable[[Progress], Finish]) -> None:
        """Run a task in the background, in place of the one under way."""
        self.cancel()
        self.job = Job(task)

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None

    def update(self) -> None:
        """Finish the task, if its part in the background is done."""
        job = self.job
        if job and job.future.done():
            self.job = None
            with self._messages.showing_errors():
                finish = job.future.result()
                finish()

    # Files

    def ask_to_open(self) -> None:
        self._dialogs.show(
            gettext("Open data, a run or a tour"),
            [
                (gettext("Data, runs and tours"), f"{_TABLES} *.rce *.toml"),
                (gettext("All files"), "*"),
            ],
            on_choice=lambda path, _confirmed: self.open(path),
        )

    def ask_for_rule(self) -> None:
        self._dialogs.show(
            gettext("Open your own rule"),
            [(gettext("Python programs"), "*.py")],
            on_choice=lambda path, _confirmed: self.open(path),
        )

    def open(self, path: Path, request: Request | None = None) -> None:
        """Open any file. Without a request, a table is trained as the sidebar is set."""
        if is_rule_file(path.name):
            self._own_rule.ask_to_run(path)
        elif is_tour_file(path):
            self._open_tour(path)
        else:
            self._open(path, request or Request(), keep_settings=request is None)

    def _open(self, path: Path, request: Request, keep_settings: bool) -> None:
        current = self._history.current
        retry = partial(self._open, path, keep_settings=keep_settings)

        def read(progress: Progress) -> Finish:
            try:
                if keep_settings and not is_run_file(path):
                    snapshot, notices = _read_samples(path, request, current)
                else:
                    notices = []
                    run = open_source(path, request, notices.append, progress)
                    if current.versus and are_comparable(run, current.versus):
                        run = replace(run, file_name=path.name)
                        return partial(
                            self._compare_with, tested_like(run, current.versus), current
                        )
                    snapshot = Snapshot.of_run(run, path)
            except UnclearTableError as error:
                # With a point, a doubtful number stays as it is written.
                decimal = "point" if error.readings else request.decimal
                table = read_table(path, request.encoding, decimal)
                choice = ColumnChoice.for_new_table(table, path, current)
                choice.question = _question_about(error, path, request, retry)
                return partial(self._ask_about_table, error, choice)
            return partial(self._show, snapshot, notices)

        self.close_columns()
        self.start(read)

    def _compare_with(self, run: Run, compared: Snapshot) -> None:
        """It takes the pinned run's place, so that the other side can still be edited."""
        if self._history.current.source is compared.source and self._history.current.versus:
            self._history.push(self._history.current.with_versus(run))

    def _ask_about_table(self, error: UnclearTableError, choice: ColumnChoice) -> None:
        self._messages.clear_notices()
        if any(choice.numeric) or choice.question:
            self.column_choice = choice
        if not choice.question:  # say why the columns have to be chosen
            self._messages.notify(str(error))

    def _show(self, snapshot: Snapshot, notices: Sequence[str]) -> None:
        self._saver.note_opened(snapshot.source)
        self._history.push(snapshot)
        self.close_columns()
        self._messages.clear_notices()
        self.show_notices(notices)

    def show_notices(self, notices: Sequence[str]) -> None:
        """Show the notices about newly opened samples, with a way to change their scales."""
        opened = self._history.current

        def standardize(wanted: bool) -> None:
            current = self._history.current
            if current.source is opened.source:
                self._history.push(current.standardized(wanted))

        if plain := [notice for notice in notices if not isinstance(notice, StandardizedNotice)]:
            self._messages.notify(" ".join(plain))
        for text in notices:
            if isinstance(text, StandardizedNotice):
                undo = Answer("as-read", gettext("Use them as read"), partial(standardize, False))
                self._messages.offer(text, [undo])
        if text := uneven_scales(opened.data):
            answer = Answer("standardize", gettext("Standardize"), partial(standardize, True))
            self._messages.offer(text, [answer])

    # Test samples

    def ask_for_test(self) -> None:
        self._dialogs.show(
            gettext("Open test samples"),
            [(gettext("Tables"), _TABLES), (gettext("All files"), "*")],
            on_choice=lambda path, _confirmed: self.choose_test(path),
        )

    def choose_test(self, choice: TestChoice | None) -> None:
        """None brings back the usual: fresh samples, or cross-validation."""
        data = self._history.current.data
        notices: list[str] = []

        def use(tested: Dataset) -> None:
            if self._history.current.data is data and tested != data:
                self._history.push(self._history.current.tested(tested))
                if path := file_in(choice):
                    self._saver.note_opened(Source(tested, path))
                if notices:
                    self._messages.notify(" ".join(notices))

        def read(_progress: Progress) -> Finish:
            if choice is None:
                return partial(use, without_test(data))
            return partial(use, with_test(data, choice, notices.append))

        self.start(read)

    # Columns

    def choose_columns(self) -> None:
        current = self._history.current
        if len(current.data):
            self._messages.clear_notices()
            self.start(lambda _progress: partial(self._show_columns, ColumnChoice.of(current)))

    def _show_columns(self, choice: ColumnChoice) -> None:
        self.column_choice = choice

    def apply_columns(self) -> None:
        choice = self.column_choice
        current = self._history.current
        if choice is None:
            return
        if choice.keeps_columns:
            self.close_columns()
            self._history.push(current.standardized(choice.standardize))
            return

        def select(_progress: Progress) -> Finish:
            snapshot, notices = choice.applied_to(current)
            return partial(self._show, snapshot, notices)

        self.start(select)

    def close_columns(self) -> None:
        self.column_choice = None

    def close_outdated_columns(self) -> None:
        """Close the card if the window has moved on to other samples."""
        if self.column_choice and self.column_choice.samples is not self._history.current.data:
            self.close_columns()


def _read_samples(path: Path, request: Request, current: Snapshot) -> tuple[Snapshot, list[str]]:
    """Returns a table's samples with the current settings, and notices about them."""
    table = read_table(path, decimal=request.decimal)
    data, notices = select_columns(table, targets=request.targets)
    if contradiction := contradiction_notice(data):
        notices.append(contradiction)
    if not Request(current.algorithm).sets_a_length:
        data = standardized_if_uneven(data, notices.append)
    return current.followed_by(data, path).mark_saved(), notices


def _question_about(
    error: UnclearTableError, path: Path, request: Request, retry: Callable[[Request], None]
) -> Question | None:
    """Returns the question that settles what is unclear. Its answers add to the request."""
    if error.readings:
        text = gettext("What does {cell} mean in {file}?")
        answers = [
            Answer(number, number, partial(retry, replace(request, decimal=mark)))
            for mark, number in error.readings.items()
        ]
        text = text.format(cell=error.doubtful_cell, file=path.name)
        return Question(text, error.columns, answers=answers)
    if error.columns:
        text = gettext("Which column of {file} is the target?").format(file=path.name)
        targets = {
            column: partial(retry, replace(request, targets=[column + 1]))
            for column in error.columns
        }
        return Question(text, error.columns, targets=targets)
    return None
