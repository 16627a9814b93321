"""Every claim, asserted, denied and reified, has the same solutions by all three routes."""

import re
from pathlib import Path

import pytest
from brute_force import assert_claim_agrees
from claims import TAKE_NAMES, items_for

from pzc.compiler.model import builtins as vocabulary

LINES = Path(__file__).with_name("claims.txt").read_text().splitlines()
CASES = [line.split(" | ") for line in LINES if line and not line.startswith("#")]


@pytest.mark.parametrize(("boards", "claim"), CASES, ids=[claim for _, claim in CASES])
def test_claim(boards, claim):
    counts = [assert_claim_agrees(size, items_for(claim), claim) for size in boards.split(", ")]
    assert any(true and false for true, false in counts), "the claim tests nothing"


def test_every_built_in_has_a_claim():
    called = {name for _, claim in CASES for name in re.findall(r"(\w+)\(", claim)}
    assert set(vocabulary.FUNCTIONS) - called == TAKE_NAMES
