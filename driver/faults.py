"""Any exception as a message for a user."""

import os

from pzc.grammar.diagnostics import PzError, error

TIMED_OUT = "E0710"
OUT_OF_MEMORY = "E0711"
WORKER_DIED = "E0712"


def debugging() -> bool:
    return bool(os.environ.get("PZC_DEBUG"))


def as_pz_error(problem: BaseException) -> PzError:
    if isinstance(problem, PzError):
        return PzError(*problem.diagnostics)  # without the frames of its traceback
    if isinstance(problem, MemoryError):
        return error(OUT_OF_MEMORY, "ran out of memory", None, "--memory raises the limit")
    if debugging():
        import traceback

        advice = "".join(traceback.format_exception(problem))
    else:
        advice = "please report it, with the input and what PZC_DEBUG=1 prints"
    return error("E0799", f"a fault in pzc: {type(problem).__name__}: {problem}", None, advice)
