"""Passes over the constraint graph that need no encoding. analysis/pipeline.py orders them."""
