"""From a log and a time to a scene: pacing, playhead, captions and camera."""
