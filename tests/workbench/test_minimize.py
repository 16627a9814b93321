import pytest
from commands import MULTIPLE, NONE, UNIQUE, document, pinning, run, write
from retyping import only_answer, spare_clues, written

import pzc


@pytest.fixture(scope="module")
def full():
    return pzc.generate("slitherlink", "5x5", keep=["number"])


def test_thinning_keeps_the_answer_and_leaves_no_spare_clue(full):
    thin = pzc.minimize(full)
    assert only_answer(thin) == only_answer(full) and pzc.check(thin).matches_pinned
    assert set(written(thin)) < set(written(full))
    assert spare_clues(thin) == []
    assert written(pzc.minimize(thin, 2)) == written(thin)


def test_the_seed_sets_what_is_left(full):
    left = [frozenset(written(pzc.minimize(full, seed))) for seed in (1, 1, 2, 3)]
    assert left[0] == left[1] and len(set(left)) > 1


def test_symmetry_is_kept(full):
    everywhere, left = sorted(written(full)), written(pzc.minimize(full, symmetry="half-turn"))
    pattern = [site in left for site in everywhere]
    assert pattern == pattern[::-1] and not all(pattern)


def test_kept_clues_stay():
    thin = pzc.minimize(pzc.loads(document(UNIQUE)), keep=["across"])
    assert [name for name, _ in written(thin)] == ["across", "across", "down"]


def test_a_clue_whose_place_matters_is_not_traded_for_another_answer():
    puzzle = pzc.loads("pz 1\npuzzle is nurikabe:\n    number:\n        | 1 . 1\n")
    assert written(pzc.minimize(puzzle)) == written(puzzle)


@pytest.mark.parametrize(
    "text, fault",
    [
        (MULTIPLE, "more than one solution"),
        (NONE, "has no solution"),
        (UNIQUE + pinning("# #", "# #"), "not the pinned one"),
    ],
)
def test_only_a_sound_puzzle_is_thinned(text, fault):
    with pytest.raises(pzc.PzError, match=f"E0709.*{fault}"):
        pzc.minimize(pzc.loads(document(text)))


def test_the_command_writes_a_file_and_spares_its_input(tmp_path):
    path, thin = write(tmp_path / "a.pz", document(UNIQUE)), tmp_path / "thin.pz"
    done = run("minimize", path, "-o", thin)
    assert done.returncode == 0 and pzc.check(thin).matches_pinned
    assert f"kept {len(written(pzc.load(thin)))} of 4 clues" in done.stderr
    assert run("minimize", path, "-o", path).returncode == 2
    assert path.read_text(encoding="utf-8") == document(UNIQUE)
