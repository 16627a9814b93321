"""Optional programs and libraries: a test skips without them, except in CI, where it fails."""

import os
import shutil
from importlib.util import find_spec

import pytest

from pzc.backends import all_backends


def lacking(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def need_program(name):
    return shutil.which(name) or lacking(f"the program {name} is not installed")


def need_module(name):
    return find_spec(name) or lacking(f"the module {name} is not installed")


def need_backend(name):
    if advice := all_backends()[name].missing():
        lacking(f"the backend {name} is missing: {advice}")
