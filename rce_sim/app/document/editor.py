"""The history of edits, and the training that keeps the run in step with the newest one."""

from rce_sim.app.document.work import Work
from rce_sim.app.jobs import Job
from rce_sim.learn.algorithm import Progress
from rce_sim.log.run import Run
from rce_sim.playback.scene import Scene

# Waiting this long for a small set puts its result into the same frame as the edit.
_PATIENCE = 0.08
_QUICK_SAMPLES = 3000
_GRACE_POLLS = 40


class Editor:
    def __init__(self, work: Work) -> None:
        self.reset(work)

    def reset(self, work: Work) -> None:
        """Start a new history, with a work that is on screen already."""
        self._history, self._place = [work], 0
        self._stroke: object = None
        self.shown = work  # the work whose run is on screen
        self._shown_run = work.stored
        self._training: tuple[Work, Job[Scene]] | None = None
        self._overtaken = 0  # polls since the job under way went out of date
        self._quick = True  # the last one was worth waiting for

    @property
    def work(self) -> Work:
        return self._history[self._place]

    @property
    def ready_run(self) -> Run | None:
        """Of the newest work, if it has been trained."""
        return self._shown_run if self.work is self.shown else None

    @property
    def job(self) -> Job[Scene] | None:
        return self._training[1] if self._training else None

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._history) - 1

    def edit(self, work: Work, stroke: object = None) -> None:
        """Edits that name the same `stroke`, such as those of one drag, are undone together."""
        if work is self.work:
            return
        if stroke is None or stroke is not self._stroke:
            self._place += 1
        self._history[self._place :], self._stroke = [work], stroke

    def undo(self) -> None:
        self._place, self._stroke = self._place - self.can_undo, None

    def redo(self) -> None:
        self._place, self._stroke = self._place + self.can_redo, None

    def cancel(self) -> None:
        """Go back to the work that is on screen. Redo brings back what was cancelled."""
        if self.shown not in self._history:  # the middle of a drag
            self._history.insert(self._place, self.shown)
        self._place, self._stroke = self._history.index(self.shown), None

    def poll(self) -> Scene | None:
        """Start, cancel or collect training. Returns each run that is to be shown, once."""
        if self._training and self._training[0] is not self.work:
            self._overtaken += 1
            # During a drag, a short job may finish. Otherwise none would until the hand rests.
            if self._stroke is None or self._overtaken > _GRACE_POLLS or self.work is self.shown:
                self._training[1].cancel()
                self._training = None
        if self.work is self.shown:
            return None
        is_new, work = self._training is None, self.work
        if self._training is None:
            self._training, self._overtaken = (
                (work, Job(lambda progress: _prepare(work, progress))),
                0,
            )
        trained, job = self._training
        waits = (
            is_new and len(work.data) <= _QUICK_SAMPLES and (self._quick or self._stroke is None)
        )
        done = job.finishes_within(_PATIENCE * waits)
        self._quick = done if waits else self._quick or (done and self._overtaken <= 2)
        if not done:
            return None
        self._training = None
        scene = job.future.result()
        self.shown, self._shown_run = trained, scene.pacing.run
        return scene


def _prepare(work: Work, progress: Progress) -> Scene:
    run = work.trained(progress)
    run.figures_at(len(run.events))  # cached now, off the window's thread
    return Scene.of(run, work.versus)
