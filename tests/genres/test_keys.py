"""Every genre has a usual answer key, which can be worked out for its pinned puzzle."""

import pytest
from library import GENRES, corpus_of

from pzc.analysis.keys.parts import key_parts
from pzc.compiler.evaluate import Evaluation
from pzc.publish.keys import instruction, key_text


@pytest.mark.parametrize("name", GENRES)
def test_has_a_usual_key(name):
    puzzle = corpus_of(name)[0]
    parts, evaluation = key_parts(puzzle), Evaluation(puzzle, puzzle.solution)
    texts = [key_text(part.value(evaluation), part.grid.board) for part in parts]
    assert not any(part.hidden_layer() for part in parts)
    assert not any(sign in text for text in texts for sign in " ,")
    assert set("".join(texts)) - set("0X"), "the key is blank"
    assert len(parts) == 1 or len(set(texts)) > 1, "every row has the same key"
    assert "nter " in instruction(parts, marked=False)
