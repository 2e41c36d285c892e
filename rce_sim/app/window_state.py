"""The state of the window itself: its size, its mode, and the menu or field that is open."""

from dataclasses import dataclass
from typing import NamedTuple

from rce_sim.app.text_entry import TextEntry
from rce_sim.view.scene import Chrome

_LONGEST_VALUE = 30  # characters


class Typing(NamedTuple):
    """A parameter's value while it is being typed."""

    parameter: str
    entry: TextEntry


@dataclass
class WindowState:
    theme: str
    size: tuple[int, int] = (1920, 1080)
    density: float = 1.0  # pixels for each of the window's points
    fullscreen: bool = False
    presenting: bool = False
    blank: bool = False
    closing: bool = False
    showing_sidebar: bool = True
    showing_score: bool | None = None  # its figures in the sidebar; None until the user chooses
    showing_help: bool = False
    showing_stats: bool = False
    chart_swapped: bool = False  # the chart's other tab is chosen
    scrubbing: bool = False
    shows_buttons: bool = False  # while presenting
    shift_held: bool = False
    menu: str = ""  # the name of the open one
    menu_offset: int = 0  # its first item in view
    typing: Typing | None = None

    @property
    def chrome(self) -> Chrome:
        if self.presenting:
            return Chrome.NONE
        return Chrome.SIDEBAR if self.showing_sidebar else Chrome.BUTTONS

    def toggle_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting
        self.fullscreen = self.presenting

    def toggle_sidebar(self) -> None:
        self.showing_sidebar = not self.showing_sidebar

    def show_score(self, shown: bool) -> None:
        self.showing_score = shown

    def swap_chart(self) -> None:
        self.chart_swapped = not self.chart_swapped

    def toggle_stats(self) -> None:
        self.showing_stats = not self.showing_stats

    def toggle_help(self) -> None:
        self.showing_help = not self.showing_help

    def close_help(self) -> None:
        self.showing_help = False

    def toggle_blank(self) -> None:
        self.blank = not self.blank

    def unblank(self) -> None:
        self.blank = False

    def open_menu(self, name: str) -> None:
        self.menu = name
        self.menu_offset = 0

    def scroll_menu_to(self, offset: int) -> None:
        self.menu_offset = offset

    def close_menu(self) -> None:
        self.menu = ""

    def start_typing(self, parameter: str, text: str) -> None:
        self.typing = Typing(parameter, TextEntry(text, _LONGEST_VALUE))

    def stop_typing(self) -> None:
        self.typing = None

    def quit(self) -> None:
        self.closing = True
