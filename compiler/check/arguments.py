"""Checks that a call names each parameter of its function once."""

from collections.abc import Iterator

from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.genre import Def
from pzc.grammar.diagnostics import Diagnostic, did_you_mean
from pzc.grammar.expressions import Call


def parameters_of(name: str, definition: Def | None) -> list[tuple[str, bool]]:
    """Each parameter of a def, or else of the built-in, and whether it may be left out."""
    if definition:
        return [(each, each in definition.defaults) for each in definition.parameters or ()]
    return [(each.name, each.optional) for each in BUILTINS[name].parameters]


def check_arguments(call: Call, definition: Def | None) -> list[Diagnostic]:
    name = call.function.name
    parameters = parameters_of(name, definition)
    for message, advice in _mismatches(call, parameters):
        form = ", ".join(f"{each}: ..." if optional else each for each, optional in parameters)
        advice += (f"the form is `{name}({form})`",)
        return [Diagnostic("E0303", f"`{name}` {message}", call.span, help=advice)]
    return []


def _mismatches(
    call: Call, parameters: list[tuple[str, bool]]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    names = [name for name, _ in parameters]
    given = len(call.arguments)
    if given > len(names):
        most = "at most " if any(optional for _, optional in parameters) else ""
        wanted = f"{most}{len(names)} argument{'' if len(names) == 1 else 's'}"
        advice = ("put the items in a list: `[a, b]`",) if names == ["items"] else ()
        yield f"takes {wanted}, but is given {given}", advice
    for keyword in call.keywords:
        if keyword not in names:
            yield f"has no parameter `{keyword}`", did_you_mean(keyword, names)
        elif keyword in names[:given]:
            yield f"is given `{keyword}` twice", ()
    for name, optional in parameters[given:]:
        if not optional and name not in call.keywords:
            yield f"needs a value for `{name}`", ()
