"""What every stage shares: values, boards, genres, puzzles and the built-ins."""
