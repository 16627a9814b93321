"""pzc compile"""

import os
from argparse import ArgumentParser, Namespace

from pzc.analysis.verdict import collector_off
from pzc.api.compile import NO_SOLUTION, WRITERS, Export
from pzc.cli import options
from pzc.cli.output import FAILED
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import PzError, error


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_input(parser)
    options.add_output(parser, "write here instead of printing; .smt2 means SMT-LIB")
    add("--format", choices=WRITERS, help="the language of the formula (default: dimacs)")
    add("--second-solution", action="store_true", help="block one solution: UNSAT proves it unique")
    add("--stats", action="store_true", help="print the size and encoding of each rule")
    add("--graph", choices=("text", "dot", "graphml"), help="write the constraint graph instead")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    if args.graph and (args.format or args.second_solution or args.stats):
        raise error("E0708", "--graph goes with none of --format, --second-solution and --stats")
    return for_each_puzzle(args, _compile, alone=True)


def _compile(args: Namespace, puzzle: Puzzle) -> Reply:
    if args.graph:
        return Reply(_graph(puzzle, args.graph, args.budget))
    export = Export(puzzle, args.budget)
    if args.stats and not (args.output or args.format or args.second_solution):
        return Reply(printed=_statistics(export))
    try:
        query = export.second_query(args.backend) if args.second_solution else export.query()
    except PzError as problem:
        if problem.diagnostics[0].code != NO_SOLUTION:
            raise
        return Reply(None, FAILED, (str(problem),))
    is_smt = os.path.splitext(args.output or "")[1].lower() in (".smt2", ".smt")
    formula = WRITERS[args.format or ("smtlib" if is_smt else "dimacs")](query)
    if not args.stats:
        return Reply(formula)
    if args.output in (None, "-"):  # standard output holds the formula
        return Reply(formula, remarks=(_statistics(export),))
    return Reply(formula, printed=_statistics(export))


def _graph(puzzle: Puzzle, form: str, budget: int | None) -> str:
    from pzc.analysis.pipeline import build_graph
    from pzc.compiler.graph import export as graph_export

    writers = {
        "text": graph_export.describe,
        "dot": graph_export.to_dot,
        "graphml": graph_export.to_graphml,
    }
    with collector_off():
        return writers[form](build_graph(puzzle, budget=budget))


def _statistics(export: Export) -> str:
    encoding = export.encoding
    choices = encoding.graph.choices
    rows: list[tuple[str, object, object, str]] = [("rule", "variables", "clauses", "encoding")]
    for name in dict.fromkeys([*encoding.stats, *choices]):
        variables, clauses = encoding.stats.get(name, (0, 0))
        chosen = ", ".join(choices.get(name, ["direct"]))
        rows.append((name or "(shared)", variables, clauses, chosen))
    rows.append(("total", encoding.variable_count, len(encoding.clauses), ""))
    width = max(len(row[0]) for row in rows)
    return "\n".join(f"{n:<{width}}  {v:>10}  {c:>10}  {how}".rstrip() for n, v, c, how in rows)
