"""What rules mean at their edges: `none` as a list, and more work than the budget allows."""

import pytest

import pzc


def puzzle(size, *rules):
    lines = [f"board: {size}", "answer s: cell -> bool"]
    lines += [f"rule r{number}: {rule}" for number, rule in enumerate(rules)]
    return pzc.loads("pz 1\npuzzle:\n" + "".join(f"    {line}\n" for line in lines))


@pytest.mark.parametrize(
    "claim",
    [
        "size(XS) == 0",
        "count(s[XS]) == 0",
        "all(s[XS]) and not any(s[XS])",
        "sum(row(c) for c in XS) == 0",
        "size(groups(set(XS))) == 0",
        "first(XS) == none",
        "distinct(XS)",
        "size(reverse(XS)) + size(windows(XS, 2)) + size(pairs(XS)) + size(zip(XS, XS)) == 0",
        "size(runs(s[XS])) + leading(s[XS]) == 0",
        "bag(XS) == bag([])",
        "cell_at(1, 1) not in XS",
    ],
)
def test_none_is_an_empty_list(claim):
    """With no cell shaded, `first(s)` is none, and so is the list of its neighbours."""
    claim = claim.replace("XS", "neighbours(first(s))")
    assert pzc.count(puzzle("1x2", f"({claim}) or size(s) > 0")) == 4
    assert pzc.count(puzzle("1x2", f"not ({claim}) and size(s) == 0")) == 0


@pytest.mark.parametrize(
    "rule",
    [
        "for a in cells for b in cells: a == b or a != b",
        "all(any(s[a] != s[b] for b in cells) for a in cells)",
        "for a in 1..1000: sum(b * c for b in 1..1000 for c in 1..1000) > a",
    ],
)
def test_a_nest_past_the_budget_is_refused_before_it_runs(rule, monkeypatch):
    from pzc.compiler.model.budget import Meter

    spent, spend = [], Meter.spend
    monkeypatch.setattr(Meter, "spend", lambda self, n: spent.append(self.spent) or spend(self, n))
    with pytest.raises(pzc.PzError, match="`r0` takes more than 10,000,000 steps"):
        pzc.check(puzzle("80x80", rule))
    assert max(spent) < 100_000


def test_a_nest_that_its_condition_keeps_small_runs():
    rule = "for a in cells if a == cell_at(1, 1) for b in cells: s[b]"
    assert pzc.check(puzzle("80x80", rule)).status == "unique"


def test_a_rule_about_each_part_of_an_empty_partition_holds():
    items = "given grey: cell -> bool\n    answer p: partition(grey)\n    board: 2x2"
    text = f"pz 1\npuzzle:\n    {items}\n    rule r: for b in p: is_rectangle(b)\n"
    assert pzc.count(pzc.loads(text)) == 1
