"""The event log, the networks that it folds into, the run and its file."""
