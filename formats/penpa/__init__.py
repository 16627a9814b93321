"""Penpa+ links for solving, with an answer check."""

from pzc.formats.penpa.link import write_link

__all__ = ["write_link"]
