"""What the page is told of a puzzle: its pictures, places and tools, as JSON."""
