"""Scenes to files: videos, stills and web pages."""

import rce_sim.render  # noqa: F401  (it quiets pygame, so it has to come first)
