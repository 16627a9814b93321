"""The constraint graph: what grounding makes, the passes rewrite, and the encoders lower."""
