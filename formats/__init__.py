"""Puzzles and solutions as links, JSON and pictures."""
