"""Turning and mirroring a puzzle, where its rules can be proved not to mind."""
