"""The version, in a module of its own so that any other can import it."""

VERSION = "0.1.0"
