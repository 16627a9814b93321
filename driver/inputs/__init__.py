"""From paths, links and standard input to puzzles."""
