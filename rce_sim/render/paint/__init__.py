"""The canvas, and what can be drawn on it: text, sprites, circles, strokes."""
