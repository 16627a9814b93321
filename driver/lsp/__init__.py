"""The language server. Only `server` and `reports` need the `lsp` extra."""

from importlib import import_module
from typing import BinaryIO

from pzc.grammar.diagnostics import error
from pzc.workers import Limits


def serve(
    requests: BinaryIO, replies: BinaryIO, limits: Limits, backend: str | None = None
) -> bool:
    """Serves one editor until it leaves, and says whether it asked for a shutdown first."""
    try:
        import_module("pygls.lsp.server")
    except ImportError:
        advice = "install it with `pip install '.[lsp]'` in pzc's folder, or `pip install pygls`"
        raise error("E0730", "the language server needs the `lsp` extra", None, advice) from None
    from pzc.lsp.server import Server

    server = Server(limits, backend)
    server.start_io(requests, replies)
    return server.was_shut_down
