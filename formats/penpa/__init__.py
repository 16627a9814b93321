"""Penpa+ links for solving, with or without an answer check."""

from pzc.formats.penpa.link import write_link

__all__ = ["write_link"]
