"""The files with which others can check a verdict."""

import json

from pzc.analysis.proof import refute
from pzc.analysis.search import answers_only
from pzc.analysis.verdict import Verdict
from pzc.api.compile import Export
from pzc.backends.dimacs_text import write_answer
from pzc.compiler.model.genre import Puzzle
from pzc.formats.dimacs import Query, write_dimacs
from pzc.formats.json import solution_json

FILE_NAMES = (
    "puzzle.cnf",
    "puzzle.drat",
    "solution.txt",
    "solution.json",
    "second.cnf",
    "second.drat",
)


def proof_files(puzzle: Puzzle, verdict: Verdict, budget: int | None) -> dict[str, str] | None:
    """Solves the static formula again, and gives the files that let others check the verdict.

    A puzzle with several solutions needs no proof.
    """
    if verdict.status == "multiple":
        return None
    export = Export(puzzle, budget)
    files = {"puzzle.cnf": write_dimacs(export.query())}
    if verdict.status == "none":
        return files | {"puzzle.drat": _proof(export.query())}
    (solution,) = verdict.solutions
    model = export.find_model()
    answer = answers_only(puzzle, solution)
    if model is None or answers_only(puzzle, export.read(model)[0]) != answer:
        raise RuntimeError("the exported formula does not give the solution that was found")
    second = export.query_without(model)
    return files | {
        "solution.txt": write_answer(model),
        "solution.json": json.dumps(solution_json(puzzle, solution)) + "\n",
        "second.cnf": write_dimacs(second),
        "second.drat": _proof(second),
    }


def _proof(query: Query) -> str:
    proof = refute(query.clauses)
    if proof is None:
        raise RuntimeError("the exported formula has a solution that the search did not find")
    return proof
