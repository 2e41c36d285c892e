"""The panes that are the same for both families."""
