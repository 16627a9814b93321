"""No threshold hides a form of the encodings from the small boards of these tests."""

import importlib
import inspect
import pkgutil
import re

from brute_force import STRAINS

# Small boards already take the path that these allow; past them, a step is only left out.
MET_ALREADY = {
    "encoders.connectivity.connected.NODES_FOR_STATIC",
    "encoders.connectivity.connected.SMALL_NETWORK",
    "encoders.connectivity.connected.TIGHTENED_SHARE",
}
NOT_THRESHOLDS = {"compiler.ground.clues.ACTUAL"}


def thresholds(package):
    path = importlib.import_module(f"pzc.{package}").__path__
    for found in pkgutil.walk_packages(path, f"pzc.{package}."):
        module = importlib.import_module(found.name)
        for line in inspect.getsource(module).splitlines():
            if assigned := re.match(r"([A-Z_]+) = \d[\d_]*", line):
                yield f"{found.name.removeprefix('pzc.')}.{assigned[1]}"


def test_every_threshold_is_moved():
    moved = {constant for strain in STRAINS.values() for constant in strain}
    packages = ("encoders", "compiler.ground", "compiler.passes")
    found = {name for package in packages for name in thresholds(package)}
    assert found - moved == MET_ALREADY | NOT_THRESHOLDS
