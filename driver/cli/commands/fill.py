"""pzc fill"""

from argparse import ArgumentParser, Namespace
from functools import partial
from itertools import islice

from pzc.analysis.fill import Filled, fill
from pzc.analysis.generate import CONFLICTS
from pzc.analysis.incremental import Effort
from pzc.cli import options
from pzc.cli.commands.generate import add_difficulty
from pzc.cli.output import PASSED, emit, tell
from pzc.cli.selection import Reply, chosen_puzzles
from pzc.compiler.data.filling import filled_alone, filled_in_place
from pzc.compiler.data.readback import refuse_own_import
from pzc.compiler.load import open_text
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import error
from pzc.inputs.origins import Origin, read_bytes
from pzc.inputs.themes import theme_at
from pzc.outputs.files import folder_of
from pzc.outputs.saving import comes_from, saved
from pzc.startup import warm_up
from pzc.workers import Worker


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="another gives another puzzle (default: 1)"
    )
    add_difficulty(parser)
    options.add_conflicts(parser, CONFLICTS)
    options.add_output(parser, "write the .pz text here")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    with Worker(options.limits_of(args), partial(warm_up, args.backend)) as worker:
        choice, *others = islice(chosen_puzzles(args, worker), 2)
        if others:
            advice = "choose one with --puzzle TITLE or --puzzle NUMBER"
            raise error("E0708", f"`{args.input}` holds more than one puzzle", None, advice)
        reply = worker.call(partial(_fill, args, choice.origin))
    for remark in reply.remarks:
        tell(remark)
    emit(args, reply.content or "")
    return PASSED


def _fill(args: Namespace, origin: Origin) -> Reply:
    theme, effort = theme_at(origin), Effort(args.conflicts, args.backend, args.budget)
    made = fill(theme, args.seed, effort, args.difficulty)
    output = None if args.output == "-" else args.output
    if origin.format == "pz":
        content = _in_own_words(theme.puzzle, made, output)
    else:
        content = saved([(theme.puzzle, made.puzzle)], output)
    return Reply(content, remarks=tuple(f"warning: {text}" for text in made.puzzle.warnings))


def _in_own_words(theme: Puzzle, made: Filled, output: str | None) -> str | bytes:
    if output and comes_from(theme, output):
        return filled_in_place(read_bytes(output), theme, *made)
    text = filled_alone(theme, *made, folder_of(output))
    if output:
        refuse_own_import(open_text(text, "<output>", folder_of(output)), output)
    return text
