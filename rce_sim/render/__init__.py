"""Scenes to pixels: the theme, the layout, one module a pane, and the rasterizers under them."""

import os

# pygame greets on stdout, which belongs to results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
