"""What pytest passes to a test: the nearest fixture of the parameter's name."""

import re
from itertools import chain
from typing import TYPE_CHECKING

from predispatch.core.text import words
from predispatch.ground.tree import parents
from predispatch.resolve.evaluate import apply
from predispatch.resolve.names import declared
from predispatch.resolve.python.modules import join
from predispatch.resolve.values import Foreign, Function, Unit, Value, either, options_of
from predispatch.syntax.expressions import Call, Literal, Operation
from predispatch.syntax.facts import Definition

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_BUILT_IN = {
    "tmp_path": "pathlib.Path",
    **{
        name: f"pytest.{name}"
        for name in words("tmp_path_factory tmpdir monkeypatch capsys capfd caplog request mocker")
    },
}


def fixture_value(code: "Resolver", unit: Unit, scope: int, name: str) -> Value | None:
    around = unit.facts.scopes[scope]
    siblings = unit.facts.scopes[around.parent or 0].names.get(around.name, unit.facts.loose)
    if not any(each.body == scope and _takes_fixture(each, name) for each in siblings):
        return None
    files = [unit.path, *(join(folder, "conftest.py") for folder in parents(unit.path))] if unit.path else []
    layers = ([(each, 0) for each in code.layers(path)] for path in files if code.ground.is_file(path))
    for places in chain(([(unit, around.parent or 0)], [(unit, 0)]), layers):
        if found := declared(code, places, name, False):
            return _provided(code, code.settle(found))
    return Foreign(_BUILT_IN[name]) if name in _BUILT_IN else None


def _takes_fixture(function: Definition, name: str) -> bool:
    """`parametrize` and `patch` fill parameters too."""
    if name == function.name or not (function.name.startswith("test") or "fixture" in function.marks):
        return False
    given = (
        each.value
        for mark in function.decorators
        if isinstance(mark, Call)
        for each in mark.arguments[:1]
        if not each.name
    )
    patched = function.marks & {"patch", "object"} and name.startswith("mock")
    return not patched and not any(
        isinstance(each, Literal) and name in re.findall(r"\w+", each.text) for each in given
    )


def _provided(code: "Resolver", fixture: Value) -> Value | None:
    if not isinstance(fixture, Function) or "fixture" not in fixture.symbols[0].definition.marks:
        return None
    unit, definition = fixture.symbols[0].unit, fixture.symbols[0].definition
    made = code.value(unit, definition.value)
    # A factory's own signature says more than `Callable[..., T]` does.
    value = code.instance(unit, definition.type) if definition.annotated and not isinstance(made, Function) else made
    if not (isinstance(made, Foreign) and made.name == "yield"):
        return value
    return either(
        apply(code, Operation.EACH, each) if isinstance(each, Foreign) else each for each in options_of(value)
    )
