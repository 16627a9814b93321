"""Solve paths and grades."""
