"""No threshold hides a form of the encodings from the small boards of these tests."""

import importlib
import inspect
import pkgutil
import re

from brute_force import STRAINS

# Small boards already take the path that these allow; past them, a step is only left out.
MET_ALREADY = {
    "encoders.connectivity.NODES_FOR_STATIC",
    "encoders.connectivity.SMALL_NETWORK",
    "encoders.connectivity.TIGHTENED_SHARE",
}


def thresholds(package):
    for found in pkgutil.iter_modules(importlib.import_module(f"pzc.{package}").__path__):
        module = importlib.import_module(f"pzc.{package}.{found.name}")
        for line in inspect.getsource(module).splitlines():
            if assigned := re.match(r"([A-Z_]+) = \d[\d_]*", line):
                yield f"{package}.{found.name}.{assigned[1]}"


def test_every_threshold_is_moved():
    moved = {constant for strain in STRAINS.values() for constant in strain}
    assert {*thresholds("encoders"), *thresholds("compiler.ground")} - moved == MET_ALREADY
