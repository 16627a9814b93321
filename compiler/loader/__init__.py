"""From files to genres and puzzles."""
