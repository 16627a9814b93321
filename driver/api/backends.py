"""`backends`: the solvers that `backend=` can name."""

from dataclasses import dataclass

from pzc.backends import all_backends


@dataclass(frozen=True)
class BackendInfo:
    name: str
    description: str
    available: bool
    install: str | None  # how to install it, if it is not available


def list_backends() -> list[BackendInfo]:
    missing = [(name, each.description, each.missing()) for name, each in all_backends().items()]
    return [BackendInfo(name, text, not advice, advice) for name, text, advice in missing]
