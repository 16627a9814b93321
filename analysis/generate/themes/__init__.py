"""Values for clues and givens whose places are fixed. `values.py` is the way in."""
