"""Reads and writes what is printed in a puzzle."""
