"""Samples: the data set, the built-in sets, and tables that users bring."""
