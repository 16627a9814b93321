"""Answer keys: the short strings that online contests ask for in place of a whole solution."""
