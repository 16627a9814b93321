"""The tables from lark's private interface, as pzc runs them, against lark's public parser."""

import re
from functools import cache
from pathlib import Path

import pytest
from lark import Lark, Token, Tree
from lark.exceptions import GrammarError
from lark.lexer import Lexer

from pzc.grammar import parser, tables
from pzc.grammar.source import Source
from pzc.grammar.tokens import tokenize

ROOT = Path(__file__).parents[2]


class NoLexer(Lexer):
    def __init__(self, configuration):
        pass

    def lex(self, lexer_state, parser_state):
        return iter(())


@cache
def public():
    return Lark(tables.grammar_text(), parser="lalr", lexer=NoLexer)


@cache
def names():
    """Lark's name for each terminal that pzc knows by its spelling."""
    return {terminal.pattern.value: terminal.name for terminal in public().terminals}


class TreeBuilders(dict):
    def __missing__(self, rule):
        return lambda span, *children: Tree(rule, list(children))


class Twins(parser._Parser):
    """Gives each token to lark as well. In both trees, a token is its position in the text."""

    def __init__(self, source, compare_lookaheads):
        super().__init__(source, tokenize(source))
        self.lark = public().parse_interactive("")
        self.compare_lookaheads = compare_lookaheads

    def _shift(self, kind, start, end):
        super()._shift(kind, start, end)
        self.values[-1] = str(start), start, end
        self.lark.feed_token(Token(names().get(kind, kind), str(start)))
        if self.compare_lookaheads:
            expected = filter(self._accepts, self.tables.terminals)
            assert {names().get(kind, kind) for kind in expected} == self.lark.accepts()


def assert_same_tree(path, monkeypatch, compare_lookaheads=False):
    monkeypatch.setattr(parser, "_BUILDERS", TreeBuilders())
    twins = Twins(Source(path.name, path.read_text("utf-8")), compare_lookaheads)
    assert twins.run() == twins.lark.feed_eof(), path


def test_both_build_the_same_trees(monkeypatch):
    paths = [*ROOT.glob("genres/**/*.pz"), *ROOT.glob("tests/compatibility/pz1/**/*.pz")]
    assert len(paths) > 300
    for path in paths:
        assert_same_tree(path, monkeypatch)


def test_both_expect_the_same_tokens(monkeypatch):
    assert_same_tree(ROOT / "genres/loops/masyu.pz", monkeypatch, compare_lookaheads=True)


def test_the_grammar_has_no_conflicts_and_one_would_be_noticed():
    assert tables.build(tables.grammar_text()).terminals == tables.tables().terminals
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        tables.build('start: start "+" start | "x"')


def test_one_module_alone_imports_lark():
    sources = [path for init in ROOT.glob("*/__init__.py") for path in init.parent.rglob("*.py")]
    users = [path for path in sources if re.search("(from|import) lark", path.read_text("utf-8"))]
    assert users == [ROOT / "grammar/tables.py"]
