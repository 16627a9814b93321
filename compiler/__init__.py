"""From a syntax tree to checked puzzles and their constraint graphs."""
