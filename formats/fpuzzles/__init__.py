"""f-puzzles and SudokuPad links: read as variant Sudoku, and written for SudokuPad."""
