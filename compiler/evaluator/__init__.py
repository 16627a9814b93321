"""Gives rules their value on a concrete answer."""
