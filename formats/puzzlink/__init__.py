"""puzz.link URLs."""
