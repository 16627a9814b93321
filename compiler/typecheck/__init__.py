"""Checks types before grounding."""
