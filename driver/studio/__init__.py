"""The studio: a local page on which puzzles are drawn. docs/architecture.md tells its parts.

Only `serving/` and `showing/highlighting.py` need the `studio` extra.
"""
