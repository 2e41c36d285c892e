"""The registry of families, opening sources and run files, training, scoring and comparing."""
