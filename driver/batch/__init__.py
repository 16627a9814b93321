"""Checking many puzzles in workers, as `pzc check` does, and the files that record it."""
