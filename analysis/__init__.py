"""The questions asked of a solver."""
