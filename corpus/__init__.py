"""Pinned puzzles of each genre. They are installed, for `pzc genres` to show."""
