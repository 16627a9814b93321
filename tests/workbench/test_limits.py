"""What a clock or a budget leaves unknown must never read as a finding."""

import pytest
from commands import ENDLESS, UNIQUE, document, results, run, run_hurried, write
from retyping import written

import pzc
from pzc.analysis import explain as explanation

# Both values of `gate` look possible, and ruling out `true` takes some hundreds of conflicts.
PIGEONS = """\
    board: 7x6
    hidden sits: cell -> bool
    answer gate: bool
    rule housed: if gate: for row in rows: any(sits[row])
    rule alone: for column in columns for a in column for b in column if a < b:
        not (sits[a] and sits[b])
    clue open: bool at cell = gate
"""


def pigeons(*lines):
    return "pz 1\npuzzle:\n" + PIGEONS + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize("words", [["explain"], ["explain", "--json"], ["minimize"]])
def test_a_time_out_prints_no_result(words, tmp_path):
    done = run(*words, write(tmp_path / "a.pz", document(ENDLESS)), "--timeout", 0.3)
    assert (done.returncode, done.stdout) == (3, "") and "E0710" in done.stderr


def test_a_time_out_does_not_stop_the_next_explanation(tmp_path):
    path = write(tmp_path / "a.pz", document(ENDLESS, UNIQUE))
    done = run_hurried("explain", path, "--json")
    assert done.returncode == 3 and [found["title"] for found in results(done.stdout)] == ["one"]


def test_a_generator_out_of_time_writes_nothing(tmp_path):
    path = tmp_path / "made.pz"
    done = run_hurried("generate", "lits", "--size", "6x6", "--count", 2, "-o", path)
    assert done.returncode == 3 and not path.exists()
    assert done.stderr.count("E0710") == 2 and "seed 2:" in done.stderr


def test_the_api_raises_when_time_runs_out():
    endless = pzc.loads(document(ENDLESS))
    for function, arguments in (
        (pzc.explain, [endless]),
        (pzc.minimize, [endless]),
        (pzc.generate, ["lits", "40x40"]),
    ):
        with pytest.raises(pzc.PzError, match="E0710"):
            function(*arguments, timeout=0.2)


def test_an_undecided_clue_is_neither_removable_nor_needed():
    puzzle = pzc.loads(pigeons("open: r1c1 -"))
    assert len(pzc.explain(puzzle).data["slack"]["removable"]) == 1
    found = pzc.explain(puzzle, conflicts=1)
    assert found.status == "unique" and found.data["slack"]["removable"] == []
    assert [clue["place"] for clue in found.data["slack"]["undecided"]] == ["r1c1"]
    assert "No clue can be removed" not in str(found) and "The budget ran out" in str(found)


def test_an_undecided_conflict_is_not_called_minimal():
    found = pzc.explain(pzc.loads(pigeons("open: r1c1; r1c2", "rule idle: true")), conflicts=1)
    assert found.status == "none" and not found.data["conflict"]["minimal"]
    assert "without any one" not in str(found) and "The budget ran out" in str(found)


def test_an_undecided_ambiguity_calls_nothing_forced_and_offers_no_repair():
    puzzle = pzc.loads(pigeons("answer coin: bool", "clue heads: bool at cell = coin"))
    found = pzc.explain(puzzle, conflicts=1)
    ambiguity = found.data["ambiguity"]
    assert found.status == "multiple" and not ambiguity["complete"]
    assert not any(layer["forced"] for layer in ambiguity["layers"].values())
    assert (ambiguity["repair"], ambiguity["repairs"], ambiguity["reveal"]) == ("undecided", [], [])
    assert "`gate` is forced." in str(pzc.explain(puzzle)) and "`gate`" not in str(found)


def test_minimize_keeps_an_undecided_clue_and_says_so(tmp_path):
    path = write(tmp_path / "a.pz", pigeons("open: r1c1 -"))
    assert written(pzc.minimize(path)) == []
    thin = pzc.minimize(path, conflicts=1)
    assert len(written(thin)) == 1 and "may not be needed" in thin.warnings[0]
    done = run("minimize", path, "--conflicts", 1)
    assert done.returncode == 3 and "may not be needed" in done.stderr


def test_generate_gives_no_puzzle_whose_clues_it_could_not_prove_needed(tmp_path):
    path = write(tmp_path / "a.pz", pigeons("generate:", "    hint open: values([false])"))
    with pytest.raises(pzc.PzError, match=r"E0803.*too hard"):
        pzc.generate(path, "7x6", conflicts=1)


def test_a_puzzle_that_is_long_to_ground_still_has_its_rules_tried(monkeypatch):
    monkeypatch.setattr(explanation, "_STEPS", 1)
    slack = pzc.explain(pzc.loads(pigeons("open: r1c1 -", "rule idle: true"))).data["slack"]
    assert slack["unneeded_rules"] and not slack["undecided"]


def test_what_the_allowance_does_not_cover_is_undecided(monkeypatch):
    puzzle = pzc.loads(pigeons("open: r1c1 -", "rule idle: true"))
    whole = pzc.explain(puzzle).data["slack"]
    assert whole["removable"] and whole["unneeded_rules"] and not whole["undecided"]
    monkeypatch.setattr(explanation, "_work_for", lambda *_: 1)
    slack = pzc.explain(puzzle).data["slack"]
    assert not slack["removable"] and not slack["unneeded_rules"]
    assert [member["name"] for member in slack["undecided"]] == ["open", "housed", "alone", "idle"]


@pytest.mark.parametrize("work", [1, 300, 3_000, 30_000])
def test_the_allowance_may_run_out_anywhere(work, monkeypatch):
    monkeypatch.setattr(explanation, "_work_for", lambda *_: work)
    conflict = pzc.explain(pzc.loads(pigeons("rule shut: gate"))).data["conflict"]
    assert [rule["name"] for rule in conflict["rules"]] == ["housed", "alone", "shut"]
    assert conflict["minimal"] == (not conflict["undecided"])
    assert work > 1 or not (conflict["minimal"] or conflict["instances_minimal"])
    puzzle = pzc.loads(pigeons("answer coin: bool", "clue heads: bool at cell = coin"))
    assert pzc.explain(puzzle).data["ambiguity"]["repair"] in ("found", "undecided")
