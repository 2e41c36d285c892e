"""What floats over the panes: plates, messages and the progress of a long job."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from pygame import Rect

from rce_sim.app.messages import Answer, Message
from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.widgets import Button, Gesture, Style, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.log.algorithm import progress_text
from rce_sim.render.layout import Layout, Scale
from rce_sim.render.paint.canvas import Board, Position
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.text import Font
from rce_sim.view.scene import Chrome

_SHOWN_AFTER = 0.2  # seconds; quicker jobs would only flicker
_MOST_LINES = 14
_NARROWEST_BANNER = 430  # units

_Close = Callable[[Answer | None], None]  # closes a message, with an answer or without


@dataclass
class Plate(Widget):
    """The backing of something that floats. It takes the clicks that miss its controls."""

    on_scroll: Callable[[float], None] = field(default=lambda _amount: None, compare=False)
    rows: tuple[int, int, int] = (0, 0, 0)  # the first in view, how many are, and of how many
    scrolls = True

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        board.box(self.rect, px(12), theme.panel, mix(theme.panel, theme.secondary, 0.45), px(1))
        first, shown, count = self.rows
        if shown < count:
            rail = self.rect.height - px(24)
            length = max(px(20), self.rect.height * shown // count)
            top = self.rect.top + px(12) + (rail - length) * first / (count - shown)
            board.box(Rect(self.rect.right - px(6), top, px(3), length), px(1), theme.secondary)

    def scroll(self, at: Position, amount: float) -> None:
        self.on_scroll(amount)


@dataclass
class Outside(Widget):
    """Covers the window behind something that floats, and closes it on a click."""

    close: Callable[[], None] = field(compare=False)

    def press(self, at: Position, button: int) -> Gesture | None:
        self.close()
        return None


def scrolled(first: int, amount: float, last: int) -> int:
    """Returns a list's first row in view, after a turn of the wheel."""
    return min(max(first - round(amount), 0), last)


def banners(bench: Workbench, layout: Layout, with_progress: bool) -> list[Widget]:
    """Returns the newest messages and the jobs' progress, stacked from the top."""
    widgets: list[Widget] = []
    px = layout.scale
    area = _area_for_banners(layout)
    top = area.top

    def add(name: str, message: Message, close: _Close | None) -> None:
        nonlocal top
        plate, *contents = _banner(name, message, px, area, top, close)
        widgets.extend([plate, *contents])
        top = plate.rect.bottom + px(8)

    newest = bench.messages.visible(bench.window.presenting)[-2:]
    for index, message in enumerate(newest):
        add(f"message-{index}", message, partial(bench.messages.close, message))
    if with_progress:
        for name, message in _progress(bench):
            add(name, message, None)
    rise = min(max(0, top - bench.window.size[1]), area.top)  # a long stack stays in the window
    return [replace(widget, rect=widget.rect.move(0, -rise)) for widget in widgets]


def _area_for_banners(layout: Layout) -> Rect:
    """Beside the samples or under them if there is room, since most messages are about them."""
    px, header = layout.scale, layout.pane_scale.header
    if layout.score:  # of a comparison
        return layout.body.move_to(top=layout.score.top)
    is_beside = layout.network.left >= layout.space.right
    if is_beside and layout.network.width >= px(_NARROWEST_BANNER):
        return layout.network.move(0, header)
    if layout.space:
        return layout.space.move(0, header + px(30))  # under the axis's name
    return layout.body.move(0, header)


def _progress(bench: Workbench) -> Iterator[tuple[str, Message]]:
    document, recorder = bench.document, bench.recorder
    job = document.opener.job or document.own_rule.job or document.trainer.job
    if job and document.seconds_busy >= _SHOWN_AFTER:
        if job.progress:
            text = progress_text(*job.progress)
        else:
            text = gettext("Reading…") if document.opener.job else gettext("Training…")
        yield "progress", Message(text, [Answer("cancel", gettext("Cancel"), document.cancel_job)])
    lecture = bench.lecture
    if lecture.reader.is_opening:
        cancel = Answer("cancel", gettext("Cancel"), lecture.reader.cancel)
        yield "opening", Message(gettext("Preparing the tour…"), [cancel])
    if lecture.waiting and bench.window.chrome is not Chrome.SIDEBAR:  # which has such a button
        back = Answer("back", gettext("Back to the tour"), lecture.toggle_workbench)
        yield "tour", Message(gettext("The tour is waiting."), [back])
    if recorder.live:
        minutes, seconds = divmod(int(recorder.live.recorder.seconds), 60)
        text = gettext("Recording live, {minutes}:{seconds:02}")
        text = text.format(minutes=minutes, seconds=seconds)
        yield "live", Message(text, [Answer("stop", gettext("Stop"), recorder.toggle_live)])
    for index, (path, writing) in enumerate(recorder.jobs.items()):
        if writing.progress and not writing.cancelled:
            _, done, total = writing.progress
            text = gettext("Writing {file}: {share:.0%}")
            text = text.format(file=path.name[:24], share=done / total)
            cancel = Answer("cancel", gettext("Cancel"), writing.cancel)
            yield f"recording-{index}", Message(text, [cancel])


def _wrapped(text: str, font: Font, room: int) -> list[str]:
    """A long path is broken between its folders, since cutting it off would lose its file."""

    def broken(word: re.Match[str]) -> str:
        pieces = [""]
        for part in re.split(r"(?<=[/\\])", word[0]):
            if font.width(pieces[-1] + part) > room:
                pieces.append("")
            pieces[-1] += part
        return " ".join(pieces)

    return font.wrapped(re.sub(r"\S+", broken, text), room)


def _banner(
    name: str, message: Message, px: Scale, area: Rect, top: int, close: _Close | None
) -> list[Widget]:
    """Returns a plate and its text, with the answers beside it if they fit and under it if not."""
    font = px.font(17)
    padding = px(16)
    line = px(25)
    button = px(36)
    widths = [font.width(answer.label) + px(28) for answer in message.answers]
    answers_width = sum(widths) + px(8) * len(widths)
    close_width = button if close else 0
    most = min(px(860), area.width - px(20)) - 2 * padding - close_width
    measured = message.text
    if not close:  # progress is measured in zeros, or it would shake with every digit
        measured = re.sub(r"[\d,]+", lambda number: "0" * max(2, len(number[0])), measured)
    text_width = min(most, font.width(measured) + px(12))
    lines = _wrapped(message.text, font, text_width)[:_MOST_LINES]
    beside = text_width + answers_width <= most
    inner = text_width + answers_width if beside else max(text_width, answers_width)
    text_height = len(lines) * line + px(11)
    height = text_height + 2 * px(10) + (0 if beside or not widths else button + px(6))
    plate = Rect(0, top, inner + close_width + 2 * padding - px(6), height)
    plate.centerx = area.centerx

    widgets: list[Widget] = [Plate(name, plate)]
    for index, text in enumerate(lines):
        rect = Rect(plate.left + padding, top + px(15) + index * line, text_width, line)
        widgets.append(Label(f"{name}-line-{index}", rect, text))
    x = plate.left + padding + inner - answers_width + px(8)
    for answer, width in zip(message.answers, widths, strict=True):
        rect = Rect(x, plate.bottom - px(10) - button, width, button)
        action = partial(close, answer) if close else answer.action
        widgets.append(Button(f"{name}-{answer.name}", rect, action, answer.label))
        x += width + px(8)
    if close:
        rect = Rect(plate.right - px(6) - button, top + px(10), button, button)
        dismiss = partial(close, None)
        widgets.append(Button(f"{name}-close", rect, dismiss, icon="close", look="bare"))
    return widgets
