"""Partly evaluates rules into a constraint graph."""
