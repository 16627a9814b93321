"""Pictures of puzzles: marks on panels, their layout on a page, and SVG and terminal writers."""
