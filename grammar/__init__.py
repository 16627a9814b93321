"""From .pz text to a syntax tree."""
