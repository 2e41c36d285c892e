"""The window: its loop, commands and widgets."""
