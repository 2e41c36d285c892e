"""Scenes to files: videos and stills."""
