"""pzc, the puzzle compiler."""
