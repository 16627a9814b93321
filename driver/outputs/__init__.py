"""From puzzles and solutions to pictures, .pz text and files."""
