"""The Pygments lexer and the TextMate grammar."""

import json
import re
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

from pygments.token import Comment, Error, Keyword, Literal, Name

from pzc.grammar import keywords
from pzc.grammar.pygments_lexer import PzLexer
from pzc.grammar.tables import tables

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors/vscode"
KEYWORDS = {word for word in tables().terminals if word.isalpha() and word.islower()}


def kinds(text):
    return {word.strip(): kind for kind, word in PzLexer().get_tokens(text)}


def test_the_lists_of_keywords_are_those_of_the_grammar():
    lists = [value for name, value in vars(keywords).items() if name.isupper()]
    assert {word for words in lists for word in words} == KEYWORDS


def test_the_lexer_knows_each_keyword():
    for word in KEYWORDS:
        text = f"    {word}:" if word in keywords.SECTIONS else f"    {word} def x"
        assert next(kind for kind, each in PzLexer().get_tokens(text) if each == word) in Keyword


def test_the_textmate_grammar_has_the_same_keywords():
    def patterns(rule):
        yield rule.get("match", "")
        for inner in (*rule.get("patterns", ()), *rule.get("repository", {}).values()):
            yield from patterns(inner)

    manifest = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
    path = EXTENSION / manifest["contributes"]["grammars"][0]["path"]
    matched = " ".join(patterns(json.loads(path.read_text(encoding="utf-8"))))
    groups = re.findall(r"\(([a-z|]+)\)", matched)
    assert {word for group in groups for word in group.split("|")} == KEYWORDS


def test_the_lexer_takes_the_library_and_the_corpus():
    paths = [*ROOT.glob("genres/**/*.pz"), *ROOT.glob("corpus/**/*.pz")]
    assert len(paths) > 1000
    for path in paths:
        text = path.read_text(encoding="utf-8")
        tokens = list(PzLexer(stripnl=False).get_tokens(text))
        assert not [word for kind, word in tokens if kind in Error], path
        assert "".join(word for _, word in tokens) == text, path


def test_a_picture_holds_no_comment_and_a_keyword_may_name_an_entry():
    found = kinds("puzzle:\n    answer:  # why\n        | # . if\n    rule r: true $\n")
    assert (found["answer"], found["# why"]) == (Name.Attribute, Comment.Single)
    assert (found["# . if"], found["rule"], found["$"]) == (Literal, Keyword, Error)


def test_the_entry_point_names_the_lexer():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    value = project["entry-points"]["pygments.lexers"]["pz"]
    assert EntryPoint("pz", value, "pygments.lexers").load() is PzLexer
