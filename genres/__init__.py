"""The rule library: one .pz file a genre."""
