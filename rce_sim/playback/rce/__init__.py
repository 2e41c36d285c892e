"""How an RCE run is told."""
