"""Random well-typed claims agree by all three routes."""

from brute_force import assert_claim_agrees
from claims import WORLDS, items_for, random_claim
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(WORLDS), st.integers(2, 3), st.randoms(use_true_random=True))
def test_random_claim(world, depth, random):
    size, layers = world
    claim = random_claim(random, layers, depth)
    assert sum(assert_claim_agrees(size, items_for(" ".join(layers)), claim)) > 0
