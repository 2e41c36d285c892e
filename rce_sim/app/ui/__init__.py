"""The widgets, and what the mouse does on the panes."""
