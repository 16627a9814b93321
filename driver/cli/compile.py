"""pzc compile"""

import os
import sys
from argparse import ArgumentParser, Namespace

from pzc.analysis.verdict import collector_off
from pzc.cli import FAILED, PASSED, complain, options
from pzc.cli.selection import emit, one_puzzle
from pzc.compiler.model import Puzzle
from pzc.exporting import NO_SOLUTION, WRITERS, Export
from pzc.grammar.diagnostics import PzError, error


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_input(parser)
    options.add_output(parser, "write here instead of printing; .smt2 means SMT-LIB")
    add("--format", choices=WRITERS, help="the language of the formula (default: dimacs)")
    add("--second-solution", action="store_true", help="block one solution: UNSAT proves it unique")
    add("--stats", action="store_true", help="print the variables and clauses of each rule")
    add("--graph", choices=("text", "dot", "graphml"), help="write the constraint graph instead")
    add("--backend", metavar="NAME", help="the solver that finds the solution to block")
    options.add_budget(parser)


def run(args: Namespace) -> int:
    if args.graph and (args.format or args.second_solution or args.stats):
        raise error("E0708", "--graph goes with none of --format, --second-solution and --stats")
    puzzle = one_puzzle(args)
    if args.graph:
        emit(args, _graph(puzzle, args.graph, args.budget))
        return PASSED
    export = Export(puzzle, args.budget)
    if args.output or args.format or args.second_solution or not args.stats:
        try:
            query = export.second_query(args.backend) if args.second_solution else export.query()
        except PzError as problem:
            status = complain(problem)
            return FAILED if problem.diagnostics[0].code == NO_SOLUTION else status
        is_smt = os.path.splitext(args.output or "")[1].lower() in (".smt2", ".smt")
        emit(args, WRITERS[args.format or ("smtlib" if is_smt else "dimacs")](query))
        if args.stats and args.output in (None, "-"):
            print(_statistics(export), file=sys.stderr)  # standard output holds the formula
            return PASSED
    if args.stats:
        print(_statistics(export))
    return PASSED


def _graph(puzzle: Puzzle, form: str, budget: int | None) -> str:
    from pzc.compiler import graph_export
    from pzc.compiler.grounder import ground

    writers = {
        "text": graph_export.describe,
        "dot": graph_export.to_dot,
        "graphml": graph_export.to_graphml,
    }
    with collector_off():
        return writers[form](ground(puzzle, budget=budget))


def _statistics(export: Export) -> str:
    encoding = export.encoding
    rows: list[tuple[str, object, object]] = [("rule", "variables", "clauses")]
    rows += [(name or "(shared)", left, right) for name, (left, right) in encoding.stats.items()]
    rows.append(("total", encoding.variable_count, len(encoding.clauses)))
    width = max(len(row[0]) for row in rows)
    return "\n".join(f"{name:<{width}}  {left:>10}  {right:>10}" for name, left, right in rows)
