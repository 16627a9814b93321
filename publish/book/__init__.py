"""A contest's three booklets. Nothing here solves: it prints what it is given as proved."""
