"""The keys of a layer, or the places of a clue."""

from pzc.compiler.graph.literals import Bool
from pzc.compiler.ground.collections import (
    Members,
    SetTerm,
    depth_of,
    entries_of,
    make_set,
)
from pzc.compiler.ground.environment import Frame, Scope
from pzc.compiler.ground.expressions import compiled
from pzc.compiler.ground.terms import is_fixed
from pzc.compiler.model.genre import Domain
from pzc.compiler.model.values import Value, expect_map, ordered
from pzc.grammar.diagnostics import error

BOARD_LISTS = {
    "cell": ("cells",),
    "vertex": ("vertices",),
    "edge": ("edges",),
    "point": ("cells", "edges", "vertices"),
    "side": ("outside",),
    "row": ("rows",),
    "column": ("columns",),
    "dir": ("directions",),
}


def keys_of(scope: Scope, domain: Domain, frame: Frame, name: str) -> list[tuple[Bool, Value]]:
    """On the whole board, even inside an `obeys`."""
    scope = scope.whole
    if domain.kind == "figure":
        return [(True, figure) for figure in ordered(expect_map(scope.puzzle.data.get(name, {})))]
    if domain.source is None and domain.kind != "room":
        keys = [(truth, key) for key, truth in board_places(scope, domain.kind).items()]
    else:
        source = compiled(domain.source)(scope, frame) if domain.source else scope.members["rooms"]
        merged: Members = {}
        for truth, key in entries_of(source):
            if not is_fixed(key):
                raise error(
                    "E0509", f"the keys of `{name}` depend on the answer", domain.pattern.span
                )
            merged[key] = scope.graph.either(merged.get(key, False), truth)
        keys = [(truth, key) for key, truth in merged.items()]
    if domain.aimed:
        return [(truth, (key, way)) for truth, key in keys for way in scope.board.directions]
    return keys


def board_places(scope: Scope, kind: str) -> Members:
    if kind == "cell":
        return dict.fromkeys(scope.board.cells, True)
    lists = [entries_of(scope.builtin_value(name)) for name in BOARD_LISTS[kind]]
    return {key: truth for entries in lists for truth, key in entries if is_fixed(key)}


def set_domain(scope: Scope, domain: Domain, frame: Frame, name: str) -> SetTerm:
    if domain.kind == "cell":
        return scope.board.cell_set
    if domain.kind in ("edge", "vertex"):
        return scope.board.edge_set if domain.kind == "edge" else scope.board.vertex_set
    plain = Domain(domain.kind, domain.pattern, domain.source)
    return make_set(scope.graph, {key: t for t, key in keys_of(scope, plain, frame, name)})


def key_depth(scope: Scope, domain: Domain, frame: Frame, name: str) -> int:
    if domain.source is not None:
        return max((depth_of(key) for _, key in keys_of(scope, domain, frame, name)), default=0)
    return (domain.kind in ("row", "column", "room", "figure")) + domain.aimed
