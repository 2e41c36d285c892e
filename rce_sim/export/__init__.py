"""Scenes to files: videos and stills."""

import rce_sim.render  # noqa: F401  (it quiets pygame, so it has to come first)
