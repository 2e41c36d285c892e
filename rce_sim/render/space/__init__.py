"""What every picture of the input space has: samples, axes, highlights and overlays."""
