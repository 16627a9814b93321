"""A module for each command, with `arguments(parser)` and `run(args) -> exit status`."""
