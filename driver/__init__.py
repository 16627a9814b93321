"""pzc, the puzzle compiler."""

__version__ = "0.1.0"
