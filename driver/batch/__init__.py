"""Runs many puzzles under hard limits."""
