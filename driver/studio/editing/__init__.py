"""What an edit on the board does to a puzzle, and to the text of its file."""
