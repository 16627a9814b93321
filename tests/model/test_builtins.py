"""Each built-in has one record, both of its meanings, and its line in the manual."""

import runpy
from pathlib import Path

from pzc.compiler.evaluate.builtins import FUNCTIONS as EVALUATED
from pzc.compiler.ground.builtins import FUNCTIONS as GROUNDED
from pzc.compiler.model import geometry
from pzc.compiler.model.builtins import BUILTINS, FUNCTIONS, TOPICS, VALUES

# These take a name and not its value, so each stage handles them where it compiles a call.
TAKE_NAMES = {"placed", "written", "determined"}


def test_no_name_has_two_records():
    assert sum(map(len, TOPICS.values())) == len(BUILTINS)


def test_every_function_has_both_meanings_or_is_geometry():
    expected = set(FUNCTIONS) - TAKE_NAMES
    assert set(EVALUATED) == expected
    assert set(GROUNDED) | set(geometry.FUNCTIONS) == expected


def test_every_value_has_a_meaning():
    assert set(geometry.VALUES) | {"grids", "unknown"} == VALUES


def test_a_call_is_put_in_the_order_of_the_parameters():
    assert BUILTINS["ray"].bind(["p"], {"over_holes": "yes"}) == ["p", "", "yes"]


def test_the_manual_is_up_to_date():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "make_builtins.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert script["updated"](page) == page, "run docs/make_builtins.py"
    assert all(f"\n| `{name}" in page for name in BUILTINS)
