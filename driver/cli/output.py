"""What every command gives back: its output, remarks and errors, and an exit status."""

import re
import sys
from argparse import Namespace

from pzc.faults import TIMED_OUT, as_pz_error
from pzc.outputs.files import write_file

PASSED, FAILED, IN_ERROR, LATE = range(4)
INTERRUPTED, PIPE_CLOSED = 130, 141


def gravest(statuses: list[int]) -> int:
    """The exit status of a run, from those of its puzzles."""
    return min(statuses, key=(IN_ERROR, FAILED, LATE, PASSED).index, default=PASSED)


def emit(args: Namespace, content: str | bytes) -> None:
    """Writes to the file that -o names, or else prints."""
    if isinstance(content, str) and not content.endswith("\n"):
        content += "\n"
    if getattr(args, "output", None) not in (None, "", "-"):
        write_file(args.output, content)
    elif isinstance(content, str):
        sys.stdout.write(content)
    else:
        sys.stdout.buffer.write(content)
    sys.stdout.flush()


def printable(text: str) -> str:
    """Replaces control characters, with which a file's text could steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def tell(message: str) -> None:
    """Prints a remark on standard error."""
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def complain(problem: Exception) -> int:
    """Prints the problem, and returns the exit status for it."""
    fault = as_pz_error(problem)
    print(printable(str(fault)), file=sys.stderr)
    return LATE if fault.diagnostics[0].code == TIMED_OUT else IN_ERROR
