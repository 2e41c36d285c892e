"""The window: its loop, commands and widgets."""

import rce_sim.render  # noqa: F401  (it quiets pygame, so it has to come first)
