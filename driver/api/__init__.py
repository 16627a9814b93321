"""The Python API: a module for each command, with its public function and the work behind it."""
