"""From a file to the work that the window shows."""

from dataclasses import replace
from pathlib import Path

from rce_sim.app.document.work import Work
from rce_sim.data.columns import select_columns
from rce_sim.data.notices import contradiction_notice
from rce_sim.data.readers import read_table
from rce_sim.learn.algorithm import Progress
from rce_sim.learn.source import Request, open_source
from rce_sim.log.runfile import is_run_file


def open_file(
    path: Path, request: Request | None, target: str | None, current: Work, progress: Progress
) -> tuple[Work, list[str]]:
    """And notices. Without a request, a table takes over the current settings."""
    if request is None and not is_run_file(path):
        data, notices = select_columns(read_table(path), None, [target] if target else None)
        notices += filter(None, [contradiction_notice(data)])
        return current.followed_by(data, path).marked_safe(), notices
    notices = []
    request = replace(request or Request(), targets=[target]) if target else request or Request()
    return Work.of_run(open_source(path, request, notices.append, progress), path), notices
