"""How an RBF run is told."""
