"""Latin constraints: all-different, and sums of numbers that must differ."""
